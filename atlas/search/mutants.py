"""The programs one mutation from a given one, of its own size and of one state more.

To grow, a program first gains a twin of one of its states, which takes over any of the transitions
into that state. It still behaves as before. If that table is strongly connected and aperiodic,
each mutation that tells the twins apart gives a larger program.
"""

import numpy as np

from atlas.jit import compiled, in_chunks, kernel
from atlas.programs.codes import BITS, MAX_CODED_STATES, SIZE_SHIFT, Codes
from atlas.programs.mutation import Integers, reduce_table, scratch
from atlas.programs.structure import ACTION, WIDTH, is_ergodic, unspell


def mutants_of(codes: Codes, max_states: int) -> list[Codes]:
    """Return for each program the sorted codes of its mutants, of at most ``max_states``.

    Examples
    --------
    >>> from atlas.programs.codes import codes_of, names_of
    >>> names_of(mutants_of(codes_of(["A10-B01"]), 2)[0]).to_list()
    ['A10-B00']
    """

    def find(part: slice) -> list[Codes]:
        work = scratch()
        found = [_mutants(code, max_states, work) for code in codes[part]]
        return [np.unique(mutants) for mutants in found]

    return [mutants for chunk in in_chunks(find, len(codes), 16) for mutants in chunk]


@kernel
def _mutants(code: int, max_states: int, work: Integers) -> Codes:
    size = code >> SIZE_SHIFT
    most = (size + 1) * (2 * size + 1)
    table = np.empty(WIDTH * MAX_CODED_STATES, np.int64)
    incoming = np.empty(2 * MAX_CODED_STATES, np.int64)
    found = np.empty(4 * most, np.int64)
    unspell(code, size, BITS, table)
    # A plain 0 would have numba compile `_mutate` a second time, for the literal.
    count = _mutate(table, size, code, work, found, np.int64(0))  # type: ignore[arg-type]
    if size >= max_states:
        return found[:count]
    for state in range(size):
        unspell(code, size, BITS, table)
        for field in range(WIDTH):
            table[WIDTH * size + field] = table[WIDTH * state + field]
        entries = 0
        for cell in range(WIDTH * (size + 1)):
            if cell % WIDTH != ACTION and table[cell] == state:
                incoming[entries] = cell
                entries += 1
        for taken in range(1, 1 << entries):
            for entry in range(entries):
                table[incoming[entry]] = size if taken >> entry & 1 else state
            if is_ergodic(table, size + 1):
                if count + most > len(found):
                    found = np.concatenate((found, found))
                count = _mutate(table, size + 1, code, work, found, count)
    return found[:count]


@compiled(_nrt=False)
def _mutate(
    table: Integers, size: int, source: int, work: Integers, found: Codes, count: int
) -> int:
    """Append the table's mutants that keep all its states to ``found``; return the new count."""
    for cell in range(WIDTH * size):
        was = table[cell]
        for value in range(2 if cell % WIDTH == ACTION else size):
            if value != was:
                table[cell] = value
                mutant = reduce_table(table, size, work)[0]
                if mutant >> SIZE_SHIFT == size and mutant != source:
                    found[count] = mutant
                    count += 1
        table[cell] = was
    return count
