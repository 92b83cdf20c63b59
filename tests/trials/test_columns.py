import pytest

from atlas.trials import read_trials


def test_usual_names_in_any_case(read):
    trials = read("Mouse ID,SESSION_NUM,Trial No.,Response,Rewarded,rt\nm,1,4,L,1,0.5\n")
    assert trials.frame.rows() == [("m", "1", 4, 0, 1, 0.5)]


def test_two_candidates(read, refusal):
    text = "choice,response\nL,R\nR,L\n"
    refusal(lambda: read(text), "'choice', 'response'", "--choice-column", "choice_column=")
    trials = read(text, choice_column="Response")
    assert trials.choices.tolist() == [1, 0]
    assert trials.frame["choice_raw"].to_list() == ["L", "R"]


def test_a_usual_name_beats_a_loose_one(read):
    trials = read("date,session,choice,correct,reward\n2024-01-01,3,L,1,0\n")
    assert (trials.sessions, trials.rewards.tolist()) == (["3"], [0])


def test_missing_columns(read, write, refusal):
    refusal(lambda: read("a,b\n1,2\n"), "'a', 'b'", "--choice-column")
    refusal(lambda: read("choice\nL\n", reward_column="juice"), "'juice'")
    refusal(lambda: read("choice\nL\n").rewards, "--reward-column")
    refusal(lambda: read("choice,x,x\nL,1,2\n"), "two", "'x'")
    files = write("choice,reward\nL,1\n", "a.csv"), write("choice\nL\n", "b.csv")
    refusal(lambda: read_trials(files), "b.csv", "--reward-column")
    assert not read_trials(files, reward_column="none").has_rewards


@pytest.mark.parametrize("gap", ["", "NaN", "inf"])
def test_non_finite_regressor(read, refusal, gap):
    text = f"choice,tone\nL,0.5\nR,{gap}\n"
    refusal(lambda: read(text).column("tone"), "'tone'", "trial 2", "--fill tone=")
    assert read(text, fill={"tone": -1}).column("tone").tolist() == [0.5, -1]


def test_gaps_on_missed_trials_are_zero(read):
    assert read("trial,choice,rt\n1,L,0.5\n2,,\n").column("rt").tolist() == [0.5, 0]


def test_text_and_unknown_regressors(read, refusal):
    trials = read('choice,drug,count\nL,saline,"1,234"\n')
    refusal(lambda: trials.column("drug"), "'drug'", "'saline'")
    refusal(lambda: trials.column("count"), "'1,234'")
    refusal(lambda: trials.column("dose"), "'dose'", "'drug'")


def test_names_that_look_like_patterns_stay_names(read):
    trials = read("choice,^a.*$,*,row,part\nL,1,2,3,4\n")
    assert [trials.column(name)[0] for name in ("(^a.*$)", "(*)", "row", "part")] == [1, 2, 3, 4]


def test_files_with_different_columns(write):
    files = write("choice,x\nL,1\n", "a.csv"), write("choice\nR\n", "b.csv")
    assert read_trials(files).frame["x"].to_list() == [1, None]
    assert read_trials(files).subject("b") == read_trials(files[1])


def test_correct_is_not_taken_for_the_reward_beside_a_delivery(read, refusal):
    text = "choice,correct,RewardDelivered,reward_prob\nL,1,0,0.4\nR,0,1,0.1\n"
    refusal(lambda: read(text), "'correct', 'RewardDelivered'", "--reward-column")
    assert read(text.replace("RewardDelivered", "prev_reward")).rewards.tolist() == [1, 0]
