import subprocess
import sys

import pytest
from hypothesis import given, settings

from atlas import InputError, LimitError, Program, Task
from tests.programs import obvious


@given(obvious.programs(8))
def test_any_state_order_gives_the_canonical_name(states):
    assert Program.parse(obvious.spelt(states)).name == obvious.name_of(states)


@given(obvious.programs(6))
def test_wiring_length_is_the_best_of_all_orderings(states):
    assert Program(states).wiring_length == obvious.wiring_length(states)


@settings(max_examples=40)
@given(obvious.programs(4), obvious.programs(5))
def test_distance_equals_search_over_permutations_and_expansions(one, other):
    assert Program(one).distance(Program(other)) == obvious.distance(one, other)


def test_case_and_spaces_do_not_matter():
    assert Program.parse(" b10 - a01\n") == Program.parse("A10-B01")


def test_large_programs_take_two_digits_a_transition():
    ladder = Program(tuple((at // 15, (at + 1) % 30, max(at - 1, 0)) for at in range(30)))
    assert len(ladder.name.split("-")[0]) == 5
    assert Program.parse(ladder.name) == ladder
    assert ladder.reward() == pytest.approx(obvious.reward(ladder.states, Task()), abs=1e-12)
    with pytest.raises(LimitError, match="at most 8 states"):
        ladder.distance("A10-B01")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "not a program's name"),
        ("A10-C01", "not a program's name"),
        ("A10-B0", "not a program's name"),
        ("A12-B01", "goes to state 2"),
        ("A10-A01", "both actions"),
        ("A10-B11", "cannot be reached"),
        ("A11-B00", "fixed period"),
        ("A12-B01-A10", "behaves exactly as A10-B01"),
    ],
)
def test_what_is_not_a_program_says_why(name, cause):
    with pytest.raises(InputError, match=cause):
        Program.parse(name)


def test_names_and_queries_load_neither_numba_nor_matplotlib():
    script = (
        "import sys, atlas, atlas.cli; atlas.connect; atlas.Program.parse('B10-A01').name;"
        "atlas.cli._application([]); print({'numba', 'matplotlib', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
