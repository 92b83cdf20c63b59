"""Programs in bulk: a *code* is a program of up to eight states in one 64-bit integer.

The size stands above the canonical spelling, so codes sort by size and then by name.
"""

import inspect
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl
from numba.extending import register_jitable
from numpy.typing import NDArray

from atlas.errors import LimitError
from atlas.jit import kernel
from atlas.programs import structure
from atlas.programs.structure import WIDTH, unspell

Codes = NDArray[np.int64]
Tables = NDArray[np.int8]

BITS = 3
MAX_CODED_STATES = 1 << BITS
ROW_BITS = 2 * BITS + 1
SIZE_SHIFT = ROW_BITS * MAX_CODED_STATES

for _, rule in inspect.getmembers(structure, inspect.isfunction):
    # Without the runtime, passing an array costs no reference counting.
    register_jitable(_nrt=False, forceinline=True)(rule)


def sizes_of(codes: Codes) -> NDArray[np.int64]:
    """Return each program's number of states."""
    return codes >> SIZE_SHIFT


def by_size(codes: Codes) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """Yield each size that occurs, with the positions of its programs."""
    sizes = sizes_of(codes)
    for size in np.flatnonzero(np.bincount(sizes)):
        yield int(size), np.flatnonzero(sizes == size)


def tables_of(codes: Codes, size: int) -> Tables:
    """Return programs of one size as an array of programs × states × (action, loss, win)."""
    tables = np.empty((len(codes), size * WIDTH), np.int8)
    _unpack(np.ascontiguousarray(codes), size, tables)
    return tables.reshape(len(codes), size, WIDTH)


def names_of(codes: Codes) -> pl.Series:
    """Return the programs' names.

    Examples
    --------
    >>> names_of(codes_of(["A10-B01", "A10-B20-B02"])).to_list()
    ['A10-B01', 'A10-B20-B02']
    """
    longest = (WIDTH + 1) * int(sizes_of(codes).max(initial=2))
    letters = np.zeros((len(codes), longest), np.uint8)
    _write_names(np.ascontiguousarray(codes), letters)
    return (
        pl.Series("name", letters.view(f"S{longest}").ravel())
        .cast(pl.String)
        .str.strip_chars_end("\0")
    )


def codes_of(names: Iterable[str]) -> Codes:
    """Return the codes of canonical names, such as those in an atlas."""
    text = np.array(list(names), dtype="S")
    if text.itemsize > (WIDTH + 1) * MAX_CODED_STATES:
        raise LimitError(f"this works on programs of at most {MAX_CODED_STATES} states")
    codes = np.empty(len(text), np.int64)
    _read_names(text.view(np.uint8).reshape(len(text), text.itemsize), codes)
    return codes


@kernel
def _unpack(codes: Codes, size: int, tables: Tables) -> None:
    for program in range(len(codes)):
        unspell(codes[program], size, BITS, tables[program])


@kernel
def _write_names(codes: Codes, letters: NDArray[np.uint8]) -> None:
    table = np.empty(WIDTH * MAX_CODED_STATES, np.int64)
    for program in range(len(codes)):
        size = codes[program] >> SIZE_SHIFT
        unspell(codes[program], size, BITS, table)
        for state in range(size):
            place = (WIDTH + 1) * state
            letters[program, place] = ord("A") + table[WIDTH * state]
            letters[program, place + 1] = ord("0") + table[WIDTH * state + 1]
            letters[program, place + 2] = ord("0") + table[WIDTH * state + 2]
            if state:
                letters[program, place - 1] = ord("-")


@kernel
def _read_names(letters: NDArray[np.uint8], codes: Codes) -> None:
    for program in range(len(codes)):
        size, spelling = 0, np.int64(0)
        for place in range(0, letters.shape[1] - 2, WIDTH + 1):
            if letters[program, place]:
                size += 1
                spelling = spelling << 1 | np.int64(letters[program, place]) - ord("A")
                spelling = spelling << BITS | np.int64(letters[program, place + 1]) - ord("0")
                spelling = spelling << BITS | np.int64(letters[program, place + 2]) - ord("0")
        codes[program] = size << SIZE_SHIFT | spelling
