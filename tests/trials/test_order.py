from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

from atlas.trials import Trials, read_trials
from atlas.trials.session_names import orders_of


def sessions_of(names):
    return Trials.from_arrays([0] * len(names), sessions=names).sessions


@pytest.mark.parametrize(
    "names",
    [
        ["9", "10"],
        ["-2", "-1", "1.25", "1.5"],
        ["1.1", "1.2", "1.9", "1.10", "1.11"],
        ["s1_pre", "s2_post", "s10_pre"],
        ["m1_Dec28_2023_Session1", "m1_Jan02_2024_Session1", "m1_Jan02_2024_Session2"],
        ["m1_Jan30_2024", "m1_Feb01_2024", "m1_Mar01_2024"],
        ["m7_122823", "m7_122923", "m7_010224"],
        ["122823", "10224"],
        ["28122023", "02012024"],
        ["280224", "010324"],
        ["231228", "240102"],
        ["m1_12_28_23", "m1_01_02_24"],
        ["20231231235959", "20240101000000"],
        ["3/14/2024 9:00 AM", "3/14/2024 12:30 PM", "3/14/2024 2:00 PM", "3/15/2024 8:00 AM"],
        ["703548_2024-03-01_09-30-15", "703548_2024-03-01_10-05-13"],
        ["28/02/2012", "15/03/2024"],
        ["100112", "100201", "100299"],
        ["10101", "10102", "10201", "10202"],
        ["1_1_10", "1_1_11", "1_2_10", "1_2_11"],
        ["day1_10_90", "day2_10_50", "day3_10_70"],
        ["m1_03_28", "m1_03_29", "m1_04_01"],
        ["04_29_10_35", "04_30_12_06", "05_01_11_02"],
        ["Mar30_14-30", "Mar31_10-15", "Apr01_11-00"],
        ["28Dec", "02Jan"],
        ["m1_240301", "m1_240302", "m1_240401"],
        ["20240301a", "20240301b", "20240302a"],
        ["day2", "day2b", "Day10"],
        ["2023-12-31", "2024-01-02"],
        ["31/12/2023", "02/01/2024"],
        ["12/31/2023", "1/2/2024"],
        ["m1_28.02.2024", "m1_01.03.2024"],
        ["28-Feb-24", "1-Mar-24"],
        ["Feb 28, 2024", "Apr 1, 2024"],
    ],
)
def test_sessions_are_sorted(names):
    assert sessions_of(names[::-1]) == names


@pytest.mark.parametrize(
    "names",
    [["pre", "post"], ["9f3c21aa", "1b2c3d4e"], ["m1_pre2", "m1_post1"]],
)
def test_names_without_an_order_keep_theirs(names):
    assert sessions_of(names) == names


def test_ambiguous_dates(refusal):
    assert sessions_of(["02/01/2024", "01/02/2024"]) == ["02/01/2024", "01/02/2024"]
    refusal(lambda: sessions_of(["03/03/2024", "01/02/2024", "02/01/2024"]), "day or the month")
    refusal(lambda: sessions_of(["1.9", "1.3", "1.10"]), "--keep-order")


@pytest.mark.parametrize(
    "form", ["%y%m%d", "%d%m%y", "m3_%m_%d_%y", "%b%d_%H-%M", "%d-%b-%y", "%d.%m.%y %I:%M %p"]
)
def test_a_schedule_is_put_in_order_or_asked_about(form):
    random, ordered = np.random.default_rng(0), 0
    for _ in range(30):
        start = datetime(2023, 1, 1) + timedelta(days=int(random.integers(700)))
        days = np.cumsum(random.integers(1, 5, random.integers(3, 40))).tolist()
        times = [start + timedelta(day, hours=random.uniform(8, 18)) for day in days]
        names = tuple(time.strftime(form) for time in times)
        orders = orders_of(sorted(names))
        assert names in orders
        ordered += len(orders) == 1
    assert ordered >= 25


def test_the_alphabetical_order_of_files_settles_no_date(write, refusal):
    files = [write("choice\nL\n", f"{day}.csv") for day in ("02-02-24", "05-01-24", "12-01-24")]
    refusal(lambda: read_trials(files, subject="m"), "day or the month", "--keep-order")
    assert read_trials(files, subject="m", keep_order=True).sessions[0] == "02-02-24"
    assert read_trials([*files[1:], files[0]], subject="m").sessions[-1] == "02-02-24"


def test_sorting_is_reported_and_can_be_turned_off(read):
    text = "session,choice\npre2,L\npre1,R\n"
    assert "sessions sorted, as from 'pre1' to 'pre2'" in read(text).reading
    assert read(text, keep_order=True).sessions == ["pre2", "pre1"]


@pytest.mark.parametrize("names", [["12-28", "12-29", "1-3"], ["28.3", "29.3", "1.4"]])
def test_days_that_are_in_order_stay_so(names):
    assert sessions_of(names) == names


def test_a_session_can_be_named(read, refusal):
    assert read("choice\nL\n", session="day 2").sessions == ["day 2"]
    refusal(lambda: read("day,choice\n1,L\n", session="x"), "'day'", "--session-column none")


def test_a_copy_of_a_file_is_not_a_second_session(write, refusal):
    text = "choice,reward\n" + "L,1\nR,0\nR,1\n" * 20
    files = write(text, "day2.csv"), write(text, "day2 (1).csv")
    refusal(lambda: read_trials(files, subject="m"), "day2.csv", "day2 (1).csv", "same 60 trials")
    idle = [write("choice,reward\n" + "L,0\n" * 60, name) for name in ("a.csv", "b.csv")]
    assert read_trials(idle, subject="m").sessions == ["a", "b"]


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_rows_come_back_in_order(seed):
    random = np.random.default_rng(seed)
    rows = [
        (f"m{subject}", str(session), trial, int(random.integers(2)), random.normal())
        for subject in (2, 10)
        for session in range(8, 12)
        for trial in range(1, random.integers(2, 14))
    ]
    frame = pl.DataFrame(rows, ["subject", "session", "trial", "choice", "x"], orient="row")
    trials = Trials.from_frame(frame[random.permutation(len(rows))])
    assert trials.frame.drop("reward").rows() == rows
    assert trials.session_starts.tolist() == [row[2] == 1 for row in rows]


def test_names_stay_as_written(read):
    assert read("subject,choice\n007,L\n7,R\nNA,L\n").subjects == ["007", "7", "NA"]
    assert read("subject,choice\n7.0,L\n").subjects == ["7"]


def test_names_that_look_the_same_are_the_same(read):
    text = "subject,choice\nZoé B,L\nZoe\u0301\u00a0B,L\nZoé  B\0,R\n"
    assert read(text).subjects == ["Zoé B"]


@pytest.mark.parametrize("mark", [",", ".", "\u00a0"])
def test_trial_numbers_with_thousands(read, mark):
    trials = read(f"trial;choice\n1{mark}001;L\n999;R\n1{mark}000;R\n")
    assert trials.frame["trial"].to_list() == [999, 1000, 1001]


def test_repeated_trial_numbers(read, refusal):
    text = "block,trial,choice\n1,1,L\n1,2,R\n2,1,R\n"
    refusal(lambda: read(text), "'trial'", "'1'", "line 4", "--session-column", "--trial-column")
    assert read(text, session_column="block").sessions == ["1", "2"]
    assert read(text, trial_column="none").frame["trial"].to_list() == [1, 2, 3]


def test_rows_without_a_place(read, refusal):
    refusal(lambda: read("trial,choice\n1,L\nTotal,\n"), "'Total'", "line 3")
    refusal(lambda: read("trial,choice\n1.5,L\n"), "'1.5'", "--trial-column none")
    refusal(lambda: read("session,choice\n1,L\nNA,R\n"), "'session'", "line 3")
    refusal(lambda: read("subject,choice\na,L\n,R\n"), "'subject'", "line 3")
    refusal(lambda: read("session,choice\n1,L\n2,R\n1,L\n"), "session '1'", "line 4")


def test_files_are_never_merged_unasked(write, refusal):
    files = [write("choice\nL\nR\n", name) for name in ("day10.csv", "day9.csv")]
    assert read_trials(files).subjects == ["day9", "day10"]
    assert read_trials(files, subject="m").sessions == ["day9", "day10"]
    twins = [write("choice\nL\n", f"{name}/trials.csv") for name in "ab"]
    assert read_trials(twins).subjects == ["a/trials", "b/trials"]
    refusal(lambda: read_trials(files[0], files[0]), "2 times")


@pytest.mark.parametrize("text", ["subject,session,choice\nm,1,L\n", "rat,day,trial,y\nm,1,1,L\n"])
def test_one_session_in_two_files(write, refusal, text):
    files = write(text, "a.csv"), write(text, "b.csv")
    refusal(lambda: read_trials(files), "a.csv", "b.csv", "--session-column none")
    assert read_trials(files, session_column="none").sessions == ["a", "b"]


def test_subject_picks_or_names(read, refusal):
    text = "id,choice\na,L\na,L\nb,R\n"
    assert read(text, subject="b").choices.tolist() == [1]
    refusal(lambda: read(text, subject="c"), "'c'", "'a', 'b'")
    assert read(text, subject="c", subject_column="none").name == "c"
    assert read("id,choice\n1,L\n2,R\n").name == "m1"
