"""Where subjects lie in the atlas, joined on to what was stored when the question is asked."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

import polars as pl

from atlas.api.matches import Matches
from atlas.api.selection import listed
from atlas.api.store import PLURALS
from atlas.errors import InputError, NotFoundError
from atlas.matching.settings import MAX_STATES
from atlas.programs.program import Program
from atlas.task import Task
from atlas.trials.order import natural
from atlas.trials.trials import subject_name

NO_STRATEGY = "no strategy"


class Members(TypedDict, total=False):
    """Which results a question about a cohort is asked of.

    By default, one for each subject that has any: of those that are not stale, the one from the
    most trials, then of the plain model, then from the largest space, then the latest. Failing
    that, a stale one.

    Attributes
    ----------
    subjects
        Only these subjects.
    model
        Only results of this model.
    ids
        Exactly these results, by their ids or the starts of them.
    """

    subjects: str | Iterable[str] | None
    model: str | None
    ids: str | Iterable[str] | None


class Placements(Matches):
    """The places of matches and trajectories. Every table names the atlas's ``task``."""

    def placements(self, **members: Unpack[Members]) -> pl.DataFrame:
        """Return a row a subject: its ``verdict`` and, if it has a strategy, where that lies.

        Returns
        -------
        polars.DataFrame
            The ``best`` program with its ``posterior``, ``standing`` and ``reward``; the
            ``nearest`` network program and the ``steps_to_network``; ``mean_reward`` over the
            posterior; ``mass_bayesian``; and four masses that sum to 1: ``mass_in_network``,
            ``mass_outside``, ``mass_not_in_atlas`` and ``mass_left_out`` of the stored programs.
        """
        return self._placements(self._members("Match", members))

    def trajectory_path(self, id: str) -> pl.DataFrame:
        """Return a trajectory's `Trajectory.path`, with what this atlas knows of each step.

        It adds ``standing``, ``reward``, the ``nearest`` network program, and the key mutations
        ``gained`` and ``lost`` since the step before, as in `trajectory_changes`.
        """
        ids = [self._id("Trajectory", id)]
        keys = self._rows("trajectory_changes", trajectories=ids)["first_trial", "gained", "lost"]
        path = self._path(ids).join(keys, on="first_trial", how="left", maintain_order="left")
        return self._with_task(path.select(pl.exclude("id"), "id"))

    def trajectory_changes(self, id: str) -> pl.DataFrame:
        """Return a row a change of program, with a shortest ``route`` of mutations.

        ``gained`` and ``lost`` list the key mutations crossed, each by the program that it makes:
        the change moved into, or out of, that program's descendants in the behaviour tree. They
        are null unless ``standing`` says that both ends are strategies in the network.
        ``nearest`` is the network program nearest to the new one.
        """
        changes = self._rows("trajectory_changes", trajectories=[self._id("Trajectory", id)])
        return self._with_task(self._with_nearest(changes, changes["name"]))

    def nearest_programs(
        self,
        fit: str,
        session: str | None = None,
        *,
        task: Task | None = None,
        top: int = 10,
        max_states: int | None = None,
    ) -> pl.DataFrame:
        """Return `atlas.nearest_programs` of a stored fit: by default, in this task and space."""
        from atlas.matching.bridge import nearest_programs

        found, task = self.load_fit(fit), task or self.task
        largest = min(self.settings.max_states, MAX_STATES) if max_states is None else max_states
        table = nearest_programs(found, session, task=task, top=top, max_states=largest)
        return table.select(
            pl.lit(found.subject).alias("subject"), pl.all(), task=pl.lit(str(task))
        )

    def _placements(self, ids: list[str]) -> pl.DataFrame:
        table = self._rows("placements", matches=ids)
        place = table.columns.index("reward")
        order = [*table.columns[:place], "nearest", "steps_to_network", *table.columns[place:]]
        nearest = self._nearest(table["best"])
        table = table.join(nearest, left_on="best", right_on="name", how="left")
        return self._with_task(in_order(table.select(order), ids))

    def _path(self, ids: list[str]) -> pl.DataFrame:
        path = self._rows("trajectory_path", trajectories=ids)
        path = self._with_nearest(path, path.filter("is_strategy")["name"])
        return path.with_columns(pl.when("is_strategy").then("nearest"))

    def _with_nearest(self, table: pl.DataFrame, programs: pl.Series) -> pl.DataFrame:
        nearest = self._nearest(programs).drop("steps_to_network")
        return table.join(nearest, on="name", how="left", maintain_order="left")

    def _nearest(self, programs: pl.Series) -> pl.DataFrame:
        """Return the network program nearest to each of some programs."""
        names = programs.drop_nulls().unique().to_list()
        found = self._rows("nearest_network", programs=names)
        if absent := set(names) - set(found["name"]):
            # They have no edges here, so count the changes that mutations would have to make.
            network = [Program.parse(name) for name in self._select("network_programs", {})["name"]]
            for name in absent:
                steps = list(map(Program.parse(name).distance, network))
                row = (name, network[steps.index(min(steps))].name, min(steps))
                found = pl.concat([found, pl.DataFrame([row], found.schema, orient="row")])
        return found

    def _members(self, kind: str, members: Members) -> list[str]:
        """Return the ids of the results that a question is asked of."""
        if unknown := members.keys() - Members.__annotations__:
            raise InputError(f"expected subjects, model or ids, got {min(unknown)!r}")
        subjects, model, ids = members.get("subjects"), members.get("model"), members.get("ids")
        if ids is not None:
            if subjects is not None or model is not None:
                raise InputError("ids name the results exactly, so give no subjects or model too")
            return list(dict.fromkeys(self._id(kind, start) for start in listed(ids)))
        table = self._stored(PLURALS[kind], None, None)
        what = kind.lower()
        if model is not None:
            from atlas.matching.models import check_model

            check_model(model)
            table, what = table.filter(model=model), f"{what} of the {model} model"
        ranked = table.sort(
            ~pl.col("stale"), "trials", pl.col("model") == "plain", "max_states", "saved"
        )
        chosen: dict[str, str] = dict(ranked["subject", "id"].rows())
        names = sorted(chosen, key=natural) if subjects is None else listed(subjects)
        for name in map(subject_name, names):
            if name not in chosen:
                raise NotFoundError(f"{name!r} has no {what}; `atlas {PLURALS[kind]}` lists them")
        return list(dict.fromkeys(chosen[name] for name in names))


def in_order(table: pl.DataFrame, ids: list[str]) -> pl.DataFrame:
    """Put rows in the order of their results' ids, and otherwise leave them as they are."""
    return pl.DataFrame({"id": ids}, {"id": pl.String}).join(
        table, on="id", maintain_order="left_right"
    )[table.columns]
