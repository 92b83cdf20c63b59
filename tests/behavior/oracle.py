"""Slow, obvious versions of the definitions."""

import math
from collections import Counter, defaultdict
from functools import cache
from types import SimpleNamespace

import numpy as np

from atlas.programs.codes import names_of, sizes_of
from atlas.programs.mutation import mutation_edges
from atlas.programs.program import Program
from atlas.programs.reward import comparable, rewards_of, solve
from atlas.programs.space import all_programs, rank

LETTER = {(0, False): "L", (1, False): "W", (0, True): "l", (1, True): "w"}


def network(task, max_states, evaluate=rewards_of):
    """The good programs and their ancestors in the performance tree, and the edges among them."""
    codes = all_programs(max_states)
    space = rank(codes, evaluate(codes, task))
    edges = mutation_edges(space.codes)
    starts = np.searchsorted(edges.higher, np.arange(len(codes) + 1))
    poor = (sizes_of(space.codes) == 2) & (comparable(space.rewards) < comparable(task.chance))

    def below(child):
        return edges.lower[starts[child] : starts[child + 1]].tolist()

    members = set()
    for program in np.flatnonzero(space.good).tolist():
        while program is not None and program not in members:
            members.add(program)
            program = min(below(program), key=lambda other: (poor[other], other), default=None)
    ranks = sorted(members)
    position = {program: place for place, program in enumerate(ranks)}
    pairs = [(position[c], position[p]) for c in ranks for p in below(c) if p in position]
    children, parents = np.array(pairs, int).reshape(-1, 2).T
    return SimpleNamespace(
        task=task,
        codes=space.codes[ranks],
        rewards=space.rewards[ranks],
        good=space.good[ranks],
        names=names_of(space.codes[ranks]).to_list(),
        children=children,
        parents=parents,
        everything=space.codes,
    )


def behavior_parents(children, parents, similarity):
    """Each child's (similarity, parent): the most similar, then the lowest-ranked."""
    options = defaultdict(list)
    for child, parent, value in zip(children, parents, similarity, strict=True):
        options[child].append((value, parent))
    return {child: max(pairs, key=lambda p: (p[0], -p[1])) for child, pairs in options.items()}


@cache
def sequences(name, task, length):
    """Probability by (word, last outcome), found by playing every path."""
    program = Program.parse(name)
    steady = solve(program.tables, task)[1][0]
    paths = {("", m, world): steady[m, world] for m in range(program.size) for world in (0, 1)}
    for _ in range(length):
        longer = defaultdict(float)
        for (word, state, world), mass in paths.items():
            action, *targets = program.states[state]
            pays = task.p_high if action == world else task.p_low
            for win, chance in enumerate((1 - pays, pays)):
                letter = LETTER[win, program.states[targets[win]][0] != action]
                longer[word + letter, targets[win], world] += mass * chance * (1 - task.hazard)
                longer[word + letter, targets[win], 1 - world] += mass * chance * task.hazard
        paths = longer
    found = Counter()
    for (word, _, _), mass in paths.items():
        found[word[:-1], int(word[-1] in "Ww")] += mass
    return +found


def total(names, task, length=10):
    summed = Counter()
    for name in names:
        summed.update(sequences(name, task, length))
    return summed


def confusion(names, task, length):
    columns = {sequence: place for place, sequence in enumerate(total(names, task, length))}
    rows = np.zeros((len(names), len(columns)))
    for row, name in zip(rows, names, strict=True):
        own = sequences(name, task, length)
        row[[columns[sequence] for sequence in own]] = list(own.values())
    return rows / rows.sum(axis=0) @ rows.T


def similarity(names, task):
    counts = np.zeros((len(names), len(names)), int)
    for length in range(1, 11):
        for child, row in enumerate(confusion(names, task, length)):
            last = sorted(row, reverse=True)[round(1 / row[child]) - 1]
            counts[child] += row >= last * (1 - 1e-9)
    return counts


def rotations(string):
    return [string[turn:] + string[:turn] for turn in range(len(string))]


def motifs(own, summed):
    """Share by motif, for a program's sequences against a total that includes them."""
    words = {word: own[word, 0] + own[word, 1] for word, _ in own}
    weights = {word: p * p / (summed[word, 0] + summed[word, 1]) for word, p in words.items()}
    kept, half = [], math.fsum(weights.values()) / 2
    for word in sorted(weights, key=lambda word: (-float(f"{weights[word]:.9e}"), word)):
        kept.append(word)
        if sum(weights[each] for each in kept) > half * (1 + 1e-12):
            break
    places = defaultdict(set)
    for word in kept:
        for start in range(9):
            for stop in range(start + 1, 10):
                places[word[start:stop]] |= {(word, letter) for letter in range(start, stop)}
    candidates = [s for s in places if all((turn * 9)[:9] in words for turn in rotations(s))]
    whole = 9 * sum(weights[word] for word in kept)

    def coverage(letters):
        return math.fsum(weights[word] for word, _ in letters) / whole

    reach = coverage(set().union(*(places[string] for string in candidates)))
    covered, shares = set(), Counter()
    for length in range(1, 10):
        while gains := {s: coverage(places[s] - covered) for s in candidates if len(s) == length}:
            best = min(gains, key=lambda s: (-round(gains[s], 12), min(rotations(s)), s))
            if gains[best] < 1e-6:
                break
            covered |= places[best]
            shares[min(rotations(best))] += gains[best]
            if coverage(covered) > 0.95 * reach:
                return shares
    return shares
