"""Running independent fits side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar

from atlas.jit import CORES

Result = TypeVar("Result")


def run_all(
    work: Callable[..., Result], jobs: Iterable[tuple[Any, ...]], executor: Executor | None
) -> list[Result]:
    """Return ``work(*job)`` for each job, in order; with no executor, on local threads.

    An executor that was passed in stays open. After an error, jobs not yet begun are cancelled.
    """
    if executor is None:
        with ThreadPoolExecutor(CORES) as threads:
            return run_all(work, jobs, threads)
    futures = [executor.submit(work, *job) for job in jobs]
    try:
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
