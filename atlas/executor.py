"""Where long jobs run: on threads here, or on a Dask cluster.

A job is a module-level function of small arguments that returns its result, so it needs no shared
disk and can safely run twice. Dask does all the scheduling, and reruns the jobs of a lost worker.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.metadata import version
from itertools import islice
from typing import Any, TypeVar

from atlas.errors import AtlasError, InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

DISTRIBUTION = "program-atlas"
VERSION = version(DISTRIBUTION)
IN_FLIGHT = 512


@contextmanager
def open_executor(scheduler: str | None = None, *, timeout: float = 10) -> Iterator[Executor]:
    """Yield an executor: a thread for each core, or the Dask cluster at ``scheduler``.

    Jobs that have not started when the block ends are cancelled. The cluster keeps running.

    Parameters
    ----------
    scheduler
        The address of a running Dask scheduler, such as ``tcp://127.0.0.1:8786``.
    timeout
        How many seconds to wait for the scheduler to answer.

    Examples
    --------
    >>> with open_executor() as executor:
    ...     executor.submit(pow, 2, 10).result()
    1024
    """
    with _threads() if scheduler is None else _cluster(scheduler, timeout) as executor:
        yield executor


def run_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor | None = None
) -> Iterator[tuple[Job, Result]]:
    """Yield each job with its result as it finishes; with no executor, use local threads.

    Only so many are submitted ahead, and a result is let go once yielded, so memory stays bounded.

    Examples
    --------
    >>> sorted(run_jobs(abs, [-2, 1]))
    [(-2, 2), (1, 1)]
    """
    waiting = iter(jobs)
    running: dict[Future[Result], Job] = {}
    with ExitStack() as stack:
        executor = executor or stack.enter_context(open_executor())
        stack.callback(lambda: [future.cancel() for future in running])
        while True:
            for job in islice(waiting, IN_FLIGHT - len(running)):
                running[executor.submit(work, job)] = job
            if not running:
                return
            finished = wait(running, return_when=FIRST_COMPLETED).done
            while finished:
                future = finished.pop()
                yield running.pop(future), future.result()


@contextmanager
def _threads() -> Iterator[Executor]:
    from atlas.jit import CORES

    pool = ThreadPoolExecutor(CORES)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(scheduler: str, timeout: float) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise AtlasError(
            "a scheduler needs Dask, which is not installed: pip install distributed"
        ) from None
    try:
        # Parse first: given an empty address, Dask would pick a cluster of its own.
        distributed.comm.get_address_host_port(scheduler)
        client = distributed.Client(scheduler, timeout=timeout, set_as_default=False)
    except (ValueError, TypeError):
        raise InputError(
            f"expected a Dask scheduler's address such as tcp://127.0.0.1:8786, got {scheduler!r}"
        ) from None
    except OSError as error:
        raise AtlasError(
            f"no Dask scheduler answered at {scheduler} in {timeout:g} s; check the address, "
            "or start one with `dask scheduler`"
        ) from error
    # Entering the client would make it the default for the user's own Dask work.
    try:
        _check_workers(client, scheduler)
        yield client.get_executor(pure=False)
    except distributed.KilledWorker as error:
        raise AtlasError(
            f"workers at {scheduler} kept dying on one job; see their logs and memory limits"
        ) from error
    except Exception as error:
        if client.status == "running" or isinstance(error, AtlasError):
            raise
        raise AtlasError(f"lost the Dask scheduler at {scheduler}; start it again") from error
    finally:
        client.close()


def _check_workers(client: Any, scheduler: str) -> None:
    """Refuse workers whose results could differ from ours."""
    theirs = client.run(version, DISTRIBUTION, on_error="return")
    if not theirs:
        # An adaptive cluster starts workers only once there are jobs, so this is no error.
        warnings.warn(f"the Dask scheduler at {scheduler} has no workers yet", stacklevel=1)
    for worker, found in theirs.items():
        # A worker that is dying as we ask is Dask's to replace.
        if found != VERSION and not isinstance(found, OSError):
            has = f"version {found}" if isinstance(found, str) else "none"
            raise AtlasError(f"workers need {DISTRIBUTION} {VERSION}, but {worker} has {has}")
