"""How kernels are compiled and spread over the cores.

Kernels are serial and release the GIL, and threads run them side by side. Unlike numba's own
``parallel=True``, that compiles quickly and is safe to call from several threads or after a fork.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

CORES: int = numba.config.NUMBA_NUM_THREADS


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Return a kernel decorator with further numba options, such as ``fastmath``."""
    decorator = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    return cast("Callable[[Function], Function]", decorator)


def kernel(function: Function) -> Function:
    """Compile a function on first use, and keep the result on disk."""
    return compiled()(function)


def in_chunks(work: Callable[[slice], Result], count: int, chunk: int) -> list[Result]:
    """Call ``work`` on consecutive slices of ``range(count)`` on all cores; results keep order."""
    parts = [slice(start, min(start + chunk, count)) for start in range(0, count, chunk)]
    if len(parts) <= 1:
        return [work(slice(0, count))]
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(work, parts))
