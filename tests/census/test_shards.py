import numpy as np
import pytest

from atlas.census import shards
from atlas.census.shards import Settings, good_programs
from atlas.errors import InputError, LimitError
from atlas.programs.codes import names_of
from atlas.programs.program import WSLG, Program
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs, rank
from atlas.task import Task


@pytest.mark.parametrize("task", [Task(), Task(0.2, 0.1, 0.9), Task(0.05, 0, 1)], ids=str)
def test_good_programs_are_those_of_the_ranked_space(task):
    codes = all_programs(5)
    space = rank(codes, rewards_of(codes, task))
    found = [good_programs(states, task) for states in (2, 3, 4, 5)]
    assert np.array_equal(np.concatenate([one[0] for one in found]), space.codes[space.good])
    assert np.array_equal(np.concatenate([one[1] for one in found]), space.rewards[space.good])


def test_a_seven_state_shard():
    shard = Settings(7, Task(), 0.29).evaluate(2000)
    assert shard.programs > shard.good > len(shard.codes) > 0
    assert shard.rewards.min() >= 0.29 > WSLG.reward()
    assert shard.best == (names_of(shard.codes)[int(shard.rewards.argmax())], shard.rewards.max())
    for name, reward in zip(names_of(shard.codes[::20]), shard.rewards[::20], strict=True):
        program = Program.parse(name)
        assert (program.name, program.size) == (name, 7)
        assert program.reward() == pytest.approx(reward, abs=1e-12)


def test_a_shard_may_hold_no_program(monkeypatch):
    monkeypatch.setitem(shards.LAYOUTS, 5, (5, len(shards._prefixes(5))))
    settings = Settings(5, Task())
    found = [settings.evaluate(number) for number in range(settings.shards)]
    assert sum(shard.programs for shard in found) == 263_428
    assert {shard.best for shard in found if not shard.programs} == {None}


@pytest.mark.parametrize(
    ("states", "min_reward", "error", "message"),
    [
        (8, 0.3, LimitError, "limited to 7"),
        (1, None, InputError, "from 2 to 7"),
        (7, None, InputError, "0.277931034483 keeps the good ones"),
        (3, float("nan"), InputError, "from 0 to 1"),
        (3, 30, InputError, "from 0 to 1"),
    ],
)
def test_bad_requests(states, min_reward, error, message):
    with pytest.raises(error, match=message):
        Settings(states, Task(), min_reward)
