"""The history weights that programs would produce, computed exactly.

A program with lapse ε and the task form a chain over (state, whether the chosen side is the
better). Its steady state b solves (I − (1 − ε)·Pᵀ) b = ε / 2M. Run on for L trials, that gives
the probability of each of the 4^L strings of letters. The weights are those of the logistic
regression on these strings, each counted by its probability: what endless data would give.
"""

import numpy as np

from atlas.jit import compiled, in_chunks
from atlas.matching.decisions import WENT, WON, Floats
from atlas.programs.codes import Tables
from atlas.programs.structure import ACTION, LOSS
from atlas.task import Task

KINDS = 2 * WENT
MAX_STEPS = 60
# Settles the weights of inputs that repeat each other.
_RIDGE = 1e-9

_lean = compiled(_nrt=False)


def signatures(tables: Tables, lapses: Floats, task: Task, inputs: Floats) -> Floats:
    """Return the weights of programs of one size, as programs × lapses × weights.

    ``inputs`` has a signed row for each string of letters, numbered in base 4, earliest first.
    """
    cells, count = 2 * tables.shape[1], inputs.shape[1]
    weights = np.zeros((len(tables), len(lapses), count))
    paying = np.array([task.p_low, task.p_high])

    def work(part: slice) -> None:
        system = np.empty((max(cells, count), max(cells, count) + 1))
        strings = np.empty((len(inputs) + 1, cells))
        _sign(tables[part], lapses, paying, task.hazard, inputs, system, strings, weights[part])

    in_chunks(work, len(tables), 1 << 11)
    return weights


@_lean
def _sign(
    tables: Tables,
    lapses: Floats,
    paying: Floats,
    hazard: float,
    inputs: Floats,
    system: Floats,
    strings: Floats,
    weights: Floats,
) -> None:
    for program in range(len(tables)):
        for place in range(len(lapses)):
            _settle(tables[program], lapses[place], paying, hazard, system, strings[0])
            _unroll(tables[program], lapses[place], paying, hazard, strings)
            for weight in range(inputs.shape[1] * (place > 0)):
                weights[program, place, weight] = weights[program, place - 1, weight]
            _regress(inputs, strings, system, weights[program, place])


@_lean
def _settle(
    table: Tables, lapse: float, paying: Floats, hazard: float, system: Floats, steady: Floats
) -> None:
    cells = len(steady)
    for cell in range(cells):
        for source in range(cells):
            system[cell, source] = cell == source
        system[cell, cells] = lapse / cells
    for source in range(cells):
        state, better = source >> 1, source & 1
        for won in range(2):
            target = table[state, LOSS + won]
            cell = 2 * target + (better ^ table[state, ACTION] ^ table[target, ACTION])
            moved = (1 - lapse) * (paying[better] if won else 1 - paying[better])
            system[cell, source] -= moved * (1 - hazard)
            system[cell ^ 1, source] -= moved * hazard
    _solve(system, cells)
    for cell in range(cells):
        steady[cell] = system[cell, cells]


@_lean
def _unroll(table: Tables, lapse: float, paying: Floats, hazard: float, strings: Floats) -> None:
    """Grow the first row into a row a string, whose first cell then holds its probability."""
    total, cells = len(strings) - 1, strings.shape[1]
    count, parent = 1, strings[total]
    while count < total:
        # From the last, so that no string is overwritten before it has grown.
        for string in range(count - 1, -1, -1):
            for cell in range(cells):
                parent[cell] = strings[string, cell]
            for letter in range(KINDS):
                child, went = strings[KINDS * string + letter], letter // WENT
                _step(table, lapse, paying, hazard, parent, letter & WON, went, child)
        count *= KINDS
    for string in range(total):
        for cell in range(1, cells):
            strings[string, 0] += strings[string, cell]


@_lean
def _step(
    table: Tables,
    lapse: float,
    paying: Floats,
    hazard: float,
    parent: Floats,
    won: int,
    went: int,
    child: Floats,
) -> None:
    size = len(table)
    for better in range(2):
        outcome, side, mass = paying[better] if won else 1 - paying[better], better ^ went, 0.0
        for state in range(size):
            mass += parent[2 * state + better]
        for state in range(size):
            child[2 * state + side] = mass * outcome * lapse / (2 * size)
        for state in range(size):
            target = table[state, LOSS + won]
            follows = table[state, ACTION] ^ table[target, ACTION] == went
            child[2 * target + side] += follows * parent[2 * state + better] * outcome * (1 - lapse)
    for state in range(size):
        swapped = hazard * (child[2 * state + 1] - child[2 * state])
        child[2 * state] += swapped
        child[2 * state + 1] -= swapped


@_lean
def _regress(inputs: Floats, strings: Floats, system: Floats, weights: Floats) -> None:
    count = len(weights)
    for _ in range(MAX_STEPS):
        for row in range(count):
            for column in range(count):
                system[row, column] = _RIDGE * (row == column)
            system[row, count] = -_RIDGE * weights[row]
        for string in range(len(inputs)):
            logit = 0.0
            for row in range(count):
                logit += inputs[string, row] * weights[row]
            surprise = 1 / (1 + np.exp(logit))
            for row in range(count):
                pull = strings[string, 0] * surprise * inputs[string, row]
                system[row, count] += pull
                for column in range(count * (pull != 0)):
                    system[row, column] += pull * (1 - surprise) * inputs[string, column]
        _solve(system, count)
        longest = 0.0
        for row in range(count):
            longest = max(longest, abs(system[row, count]))
        for row in range(count):
            weights[row] += system[row, count] / max(1.0, longest)
        if longest < 3e-3:  # the error after a step is about its square
            return


@_lean
def _solve(system: Floats, count: int) -> None:
    """Solve a system that needs no pivoting; its right-hand side, column ``count``, becomes x."""
    for pivot in range(count):
        inverse = 1 / system[pivot, pivot]
        for column in range(pivot, count + 1):
            system[pivot, column] *= inverse
        for row in range(count):
            factor = system[row, pivot]
            if row != pivot and factor != 0:
                for column in range(pivot, count + 1):
                    system[row, column] -= factor * system[pivot, column]
