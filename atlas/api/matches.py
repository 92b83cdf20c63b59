"""Stored matches and trajectories."""

from functools import partial

import polars as pl

from atlas.api.fits import Fits
from atlas.api.frames import COLUMN_TYPES, DataType, frame_of
from atlas.api.store import STORE_TYPES, persistently
from atlas.loaders.matches import MATCH, TRAJECTORY, read_found, write_found
from atlas.loaders.subjects import Writer, existing
from atlas.matching.result import Match, Trajectory
from atlas.queries import cypher
from atlas.trials.trials import subject_name

_KNOWN: dict[DataType, str] = {
    pl.String: "verdict first last nearest ancestor previous standing key_mutation step",
    pl.Int64: "credible_size max_states with_strategy changes abrupt_changes first_trial scored "
    "steps_to_network",
    pl.Float64: "posterior lapse log_likelihood log_bayes_factor mean_reward mass mass_bayesian "
    "mass_in_network mass_outside mass_not_in_atlas mass_left_out change_evidence "
    "change_probability",
    pl.Boolean: "credible abrupt is_strategy",
    pl.List(pl.String): "route",
}
_TYPES = {name: kind for kind, names in _KNOWN.items() for name in names.split()}


class Matches(Fits):
    """Listing, loading and deleting matches and trajectories. The start of an id stands for it."""

    def matches(self, subject: str | None = None, *, stale: bool | None = None) -> pl.DataFrame:
        """Return a row a match, by subject and then oldest first.

        The columns are ``id, subject, trials, verdict, best, posterior, lapse, credible_size,
        log_bayes_factor, model, max_states, stale``. ``best`` is null unless the verdict is
        ``"strategy"``.
        """
        return self._stored("matches", subject, stale).drop("saved")

    def load_match(self, id: str) -> Match:
        """Return a match exactly as it was saved, with its trials unless it is stale."""
        found: Match = self._with_result("Match", id, partial(read_found, MATCH))
        return found

    def match_programs(self, id: str) -> pl.DataFrame:
        """Return a match's `Match.table`, with what this atlas knows of each program.

        It adds ``rank, reward, network, behaviorally_bayesian, subgroup``, which are null for a
        program that the atlas does not hold and for a subject with no strategy, the ``id``, and
        the ``task`` that they refer to.
        """
        return self._with_task(self._rows("match_programs", id=self._id("Match", id)))

    def delete_match(self, id: str, *, force: bool = False) -> None:
        """Delete a match; its subject and trials stay.

        If it has labels, properties or relationships of yours, that takes ``force``.
        """
        self._delete_result("Match", id, force)

    def trajectories(
        self, subject: str | None = None, *, stale: bool | None = None
    ) -> pl.DataFrame:
        """Return a row a trajectory, by subject and then oldest first.

        It counts the ``steps`` (sessions or blocks), those ``with_strategy``, the ``changes`` and
        the ``abrupt_changes``, and names the ``first`` and ``last`` programs, if strategies.
        """
        return self._stored("trajectories", subject, stale).drop("saved")

    def load_trajectory(self, id: str) -> Trajectory:
        """Return a trajectory exactly as it was saved, with its trials unless it is stale."""
        found: Trajectory = self._with_result("Trajectory", id, partial(read_found, TRAJECTORY))
        return found

    def delete_trajectory(self, id: str, *, force: bool = False) -> None:
        """Delete a trajectory, as `delete_match` does a match."""
        self._delete_result("Trajectory", id, force)

    def _writer(self, item: object) -> Writer | None:
        if isinstance(item, Match | Trajectory):
            return partial(write_found, item)
        return super()._writer(item)

    def _stored(self, question: str, subject: str | None, stale: bool | None) -> pl.DataFrame:
        if subject is not None:
            self._atomically(partial(existing, subject=subject_name(subject)))
        table = self._listing(question, subject=subject)
        table = table.cast({name: _TYPES[name] for name in table.columns if name in _TYPES})
        return table if stale is None else table.filter(stale=bool(stale))

    def _id(self, kind: str, start: str) -> str:
        return self._with_result(kind, start, lambda run, subject, key: key)

    def _rows(self, question: str, /, **parameters: object) -> pl.DataFrame:
        rows = persistently(lambda: self._connection.table(cypher(question), parameters))
        return frame_of(rows, COLUMN_TYPES | STORE_TYPES | _TYPES)

    def _with_task(self, table: pl.DataFrame) -> pl.DataFrame:
        """Name the task, on which rewards, ranks, the network and the trees all depend."""
        return table.with_columns(task=pl.lit(str(self.task)))
