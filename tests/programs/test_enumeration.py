import numpy as np
import pytest

from atlas.programs.codes import codes_of, names_of
from atlas.programs.enumeration import enumerate_programs, enumerate_shard, shard_prefixes
from atlas.programs.space import all_programs
from tests.programs import obvious


@pytest.mark.parametrize("size", [2, 3])
def test_enumeration_equals_brute_force(size):
    tables = filter(obvious.is_program, obvious.all_tables(size))
    assert names_of(enumerate_programs(size)).to_list() == sorted(set(map(obvious.name_of, tables)))


def test_counts_are_the_papers():
    assert [len(enumerate_programs(size)) for size in (2, 3, 4, 5)] == [5, 124, 4979, 263428]


def test_sampled_five_state_names_are_canonical_programs():
    for name in names_of(enumerate_programs(5)[::1000]):
        states = obvious.states_of(name)
        assert obvious.is_program(states)
        assert obvious.name_of(states) == name


@pytest.mark.parametrize("length", [0, 1, 4, 8])
def test_shards_of_any_depth_make_up_the_whole(length):
    shards = [enumerate_shard(4, prefix) for prefix in shard_prefixes(4, length)]
    assert np.array_equal(np.sort(np.concatenate(shards)), enumerate_programs(4))


def test_names_and_codes_convert_both_ways():
    codes = all_programs(4)
    assert np.array_equal(codes_of(names_of(codes)), codes)
    assert len(names_of(codes_of([]))) == 0
