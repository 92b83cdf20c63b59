import re
from collections import Counter

import numpy as np
import pytest

from atlas import Program, Task
from atlas.programs.codes import names_of
from atlas.programs.mutation import mutation_edges
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs, rank
from atlas.programs.wording import mutation_words
from tests.programs import obvious


@pytest.fixture(scope="module")
def graph():
    codes = all_programs(5)
    space = rank(codes, rewards_of(codes, Task()))
    return names_of(space.codes).to_list(), mutation_edges(space.codes)


def sampled(edges, count):
    """Edges from all of the graph, and more of those that change the size."""
    random = np.random.default_rng(0)
    pools = (
        np.arange(len(edges)),
        np.flatnonzero(edges.lower < 5108),
        np.flatnonzero(edges.lower < 129),
    )
    return np.concatenate([random.choice(pool, count) for pool in pools])


def test_edges_are_those_of_trying_every_mutation(graph):
    names, edges = graph
    rank_of = {name: at for at, name in enumerate(names)}
    for higher in [*range(129), *range(129, len(names), 2500)]:
        expected = {rank_of[name] for name in obvious.mutants(obvious.states_of(names[higher]))}
        found = sorted(edges.lower[edges.higher == higher])
        assert found == sorted(lower for lower in expected if lower < higher)
    assert len(edges) == 4_638_181


def test_an_edge_is_a_structural_distance_of_one(graph):
    names, edges = graph
    joined = set(
        zip(edges.lower[edges.higher < 129], edges.higher[edges.higher < 129], strict=True)
    )
    for higher in range(0, 129, 4):
        for lower in range(higher):
            near = Program.parse(names[lower]).distance(names[higher]) == 1
            assert near == ((lower, higher) in joined)


def change_in(words):
    """Read the field that changes, and its target, from the words alone."""
    found = re.search(r"(action) flips|(loss|win) goes to (\d)", words)
    return ["action", "loss", "win"].index(found[1] or found[2]), found[3] and int(found[3])


def test_following_the_words_from_the_larger_program_gives_the_smaller(graph):
    names, edges = graph
    for edge in sampled(edges, 100):
        words, states = (
            mutation_words(edges.reversal[edge]),
            obvious.states_of(names[edges.higher[edge]]),
        )
        state, (field, target) = int(words[6]), change_in(words)
        mutant = obvious.changed(states, state, field, target if field else 1 - states[state][0])
        assert obvious.name_of(obvious.minimised(mutant)) == names[edges.lower[edge]]
        futures = [obvious.future(mutant, at, 5) for at in range(len(mutant))]
        twins = {tuple(at for at, own in enumerate(futures) if own == kind) for kind in futures}
        said = {
            tuple(map(int, re.findall(r"\d", part)))
            for part in re.findall("states (.*?) merge", words)
        }
        assert said == {group for group in twins if len(group) > 1}


def test_following_the_words_from_the_smaller_program_can_give_the_larger(graph):
    names, edges = graph
    for edge in sampled(edges, 25):
        words, goal = mutation_words(edges.mutation[edge]), names[edges.higher[edge]]
        states = obvious.states_of(names[edges.lower[edge]])
        state, (field, target) = int(re.search(r"\d", words)[0]), change_in(words)
        splits = (
            re.findall(r"(\d)(?: in (\d))?", words.split(", then")[0]) if "split" in words else []
        )
        copies = Counter(range(len(states))) | Counter({int(s): int(n or 2) for s, n in splits})
        assert any(
            obvious.name_of(mutant) == goal
            for table, roles in obvious.expansions(states, len(goal.split("-")))
            if Counter(roles) == copies
            for value in (range(len(table)) if field else [1 - table[state][0]])
            if not field or roles[value] == target
            if obvious.is_ergodic(mutant := obvious.changed(table, state, field, value))
        ), words
