"""Slow, obvious versions of the rules, written from the definitions and sharing no code."""

from itertools import permutations, product

import numpy as np
from hypothesis import strategies as st


def states_of(name):
    return tuple(("AB".index(part[0]), int(part[1]), int(part[2])) for part in name.split("-"))


def spelt(states):
    return "-".join(f"{'AB'[action]}{loss}{win}" for action, loss, win in states)


def is_ergodic(states):
    step = np.zeros((len(states), len(states)))
    for state, (_, loss, win) in enumerate(states):
        step[state, [loss, win]] = 1
    return bool(np.linalg.matrix_power(step, len(states) ** 2).all())


def future(states, state, depth):
    """The actions after every run of outcomes up to a depth."""
    action, loss, win = states[state]
    return (
        (action, future(states, loss, depth - 1), future(states, win, depth - 1)) if depth else ()
    )


def minimised(states):
    futures = [future(states, state, len(states)) for state in range(len(states))]
    kinds = list(dict.fromkeys(futures))
    rows = [states[futures.index(kind)] for kind in kinds]
    return tuple(
        (a, kinds.index(futures[lost]), kinds.index(futures[won])) for a, lost, won in rows
    )


def renumbered(states, order, swap=0):
    return tuple(
        (states[old][0] ^ swap, order.index(states[old][1]), order.index(states[old][2]))
        for old in order
    )


def name_of(states):
    names = []
    for start in range(len(states)):
        order = [start]
        for state in order:
            order += [target for target in dict.fromkeys(states[state][1:]) if target not in order]
        names.append(spelt(renumbered(states, order, states[start][0])))
    return min(names)


def is_program(states):
    return len(states) > 1 and is_ergodic(states) and len(minimised(states)) == len(states)


def all_tables(size):
    return product(product((0, 1), range(size), range(size)), repeat=size)


def changed(states, state, field, value):
    row = tuple(value if at == field else entry for at, entry in enumerate(states[state]))
    return (*states[:state], row, *states[state + 1 :])


def mutants(states):
    for state, field in product(range(len(states)), range(3)):
        for value in range(len(states) if field else 2):
            mutant = changed(states, state, field, value)
            if is_ergodic(mutant) and len(minimised(mutant)) > 1:
                yield name_of(minimised(mutant))


def expansions(states, size):
    """Every ergodic table of a size that behaves as a program, with the state each one copies."""
    for extra in product(range(len(states)), repeat=size - len(states)):
        roles = [*range(len(states)), *extra]
        copies = [
            [at for at, own in enumerate(roles) if own == role] for role in range(len(states))
        ]
        rows = [product([states[r][0]], copies[states[r][1]], copies[states[r][2]]) for r in roles]
        yield from ((table, roles) for table in product(*rows) if is_ergodic(table))


def distance(one, other):
    small, large = sorted((one, other), key=len)
    tables = np.array([table for table, _ in expansions(small, len(large))])
    return min(
        (tables != np.array(renumbered(large, order, swap))).sum(axis=(1, 2)).min()
        for order in permutations(range(len(large)))
        for swap in (0, 1)
    )


def wiring_length(states):
    return min(
        sum(abs(place[at] - place[to]) for at, row in enumerate(states) for to in row[1:])
        for place in permutations(range(len(states)))
    )


def reward(states, task):
    cells = list(product(range(len(states)), (0, 1)))
    chain, paying = np.zeros((len(cells), len(cells))), np.zeros(len(cells))
    for cell, (state, world) in enumerate(cells):
        action, loss, win = states[state]
        paying[cell] = task.p_high if action == world else task.p_low
        for target, outcome in ((loss, 1 - paying[cell]), (win, paying[cell])):
            for after, swap in ((world, 1 - task.hazard), (1 - world, task.hazard)):
                chain[cell, cells.index((target, after))] += outcome * swap
    equations = np.vstack([chain.T - np.eye(len(cells)), np.ones(len(cells))])
    return np.linalg.lstsq(equations, np.eye(len(cells) + 1)[-1])[0] @ paying


@st.composite
def programs(draw, largest=5):
    """The states of a valid program, in any order."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = draw(st.integers(2, largest))
    while True:
        states = tuple(map(tuple, random.integers((2, size, size), size=(size, 3)).tolist()))
        if is_program(states):
            return states
