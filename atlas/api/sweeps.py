"""Sweeping an atlas's programs over tasks."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from atlas.api.base import Base
from atlas.errors import ConflictError
from atlas.progress import Advance
from atlas.task import Task

if TYPE_CHECKING:
    from atlas.sweep.survey import Sweep

_BATCH = 5000


class Sweeps(Base):
    """How the atlas's programs fare on other tasks."""

    def sweep(
        self,
        tasks: Iterable[Task] | None = None,
        *,
        store: bool = False,
        replace: bool = False,
        executor: Executor | None = None,
        progress: Advance | None = None,
    ) -> "Sweep":
        """Evaluate the atlas's programs on every task, as `atlas.sweep_tasks` does.

        Parameters
        ----------
        store
            Set ``good_tasks`` and the four regrets on each program, to query or embed by.
        replace
            Overwrite those properties if any program has them.
        """
        from atlas.programs.codes import codes_of
        from atlas.sweep.survey import sweep_codes
        from atlas.sweep.tally import REGRETS

        for key in ("good_tasks", *REGRETS) if store and not replace else ():
            if self._connection.read("attribute", attribute=key)[0]["present"]:
                raise ConflictError(
                    f"programs already have {key}; to overwrite it pass --replace "
                    "(in Python, replace=True)"
                )
        codes = codes_of(self._connection.read("rewards")[0]["names"])
        result = sweep_codes(codes, tasks, executor=executor, progress=progress)
        if store:
            for batch in result.programs.drop("size").iter_slices(_BATCH):
                self._connection.write("build/sweep", **batch.to_dict(as_series=False))
            self._connection.write("build/swept", **result.tasks[:, :3].to_dict(as_series=False))
        return result
