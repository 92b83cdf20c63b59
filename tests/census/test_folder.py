import subprocess
import sys

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from atlas.census.folder import WORKSHOP, take_census
from atlas.errors import ConflictError, InputError
from atlas.programs.codes import names_of
from atlas.programs.enumeration import enumerate_programs
from atlas.programs.reward import rewards_of
from atlas.task import Task

# Dies with its third file written but not yet in place.
KILLED_RUN = """
import os, sys, psutil
from atlas.census.folder import take_census

def die_at_next_write(done, total):
    if done == 2:
        os.fsync = lambda file: psutil.Process().kill()

take_census(5, sys.argv[1], progress=die_at_next_write)
"""


def read(folder):
    return pl.read_parquet(folder / "*.parquet").sort("name")


def test_six_states(tmp_path):
    census = take_census(6, tmp_path, min_reward=0.277931034483)
    assert (census.programs, census.good, census.kept) == (16_908_122, 213_127, 213_127)
    assert round(census.best_reward, 6) == 0.310716
    rows = read(tmp_path)
    assert rows["name"].n_unique() == rows["good"].sum() == 213_127


@pytest.mark.parametrize("states", [2, 5])
def test_the_files_hold_every_program(states, tmp_path):
    task, codes = Task(0.1, 0, 0.7), enumerate_programs(states)
    census, rows = take_census(states, tmp_path, task), read(tmp_path)
    assert rows["name"].equals(names_of(codes))
    assert rows["reward"].to_list() == rewards_of(codes, task).tolist()
    assert rows["size"].unique().to_list() == [states]
    best = rows.sort(-pl.col("reward").round(12), "name").row(0)
    counts = (len(codes), rows["good"].sum(), len(codes))
    assert census.summary().row(0) == (states, *counts, best[0], best[2])


def test_a_killed_run_resumes(tmp_path):
    folder = tmp_path / "killed"
    assert subprocess.run([sys.executable, "-c", KILLED_RUN, folder]).returncode != 0
    before = {file: file.stat().st_mtime_ns for file in folder.glob("*.parquet")}
    assert len(before) == 2
    assert 0 < read(folder).height < 263_428
    calls = []
    census = take_census(5, folder, progress=lambda *call: calls.append(call))
    assert (census.resumed, calls) == (2, [(3, 4), (4, 4)])
    assert before == {file: file.stat().st_mtime_ns for file in before}
    assert not list((folder / WORKSHOP).glob("*shard"))
    assert_frame_equal(census.summary(), take_census(5, tmp_path / "whole").summary())
    assert_frame_equal(read(folder), read(tmp_path / "whole"), check_exact=True)


def test_a_threshold_that_nothing_passes(tmp_path):
    census = take_census(3, tmp_path / "odd [name]", min_reward=0.9)
    assert (census.programs, census.kept, census.best) == (124, 0, "A10-A20-B12")
    assert census.scan().collect().shape == (0, 4)


@pytest.mark.parametrize("other", [{"states": 4}, {"task": Task(0.06)}, {"min_reward": 0.25}])
def test_settings_never_mix(other, tmp_path):
    files = take_census(3, tmp_path).files
    with pytest.raises(ConflictError, match=r"a shard of 3 states, hazard 0\.05"):
        take_census(**{"states": 3, "folder": tmp_path, **other})
    assert tuple(tmp_path.glob("*.parquet")) == files


def test_other_files_are_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    take_census(2, tmp_path)
    pl.DataFrame({"mine": [1]}).write_parquet(tmp_path / "mine.parquet")
    with pytest.raises(ConflictError, match=r"mine\.parquet \(a Parquet file of another kind"):
        take_census(2, tmp_path)
    with pytest.raises(InputError, match="is a file"):
        take_census(2, tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert pl.read_parquet(tmp_path / "mine.parquet").item() == 1


@pytest.mark.parametrize("length", [0, 100])
def test_a_damaged_shard_is_named(length, tmp_path):
    (file,) = take_census(3, tmp_path).files
    file.write_bytes(file.read_bytes()[:length])
    with pytest.raises(ConflictError, match=f"{file.name} cannot be read"):
        take_census(3, tmp_path)


def test_one_census_writes_to_a_folder_at_a_time(tmp_path):
    with pytest.raises(ConflictError, match="another census is writing"):
        take_census(2, tmp_path, progress=lambda *_: take_census(2, tmp_path))
