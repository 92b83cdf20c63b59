import pytest

from atlas.trials import Trials, read_trials


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("0", "1"),
        ("1", "2"),
        ("1.0", "2.0"),
        ("-1", "+1"),
        ("−1", "1"),
        ("L", "R"),
        ("left", "Right"),
        ("l", "RIGHT"),
        ("FALSE", "true"),
    ],
)
@pytest.mark.parametrize("blank", ["", "NaN", "NA", "None"])
def test_choice_codes(read, first, second, blank):
    trials = read(f"trial,choice\n1,{second}\n2,{blank}\n3,{first}\n")
    assert trials.choices.tolist() == [1, -1, 0]
    assert f"{second.removesuffix('.0')} is the second" in trials.reading


@pytest.mark.parametrize(
    ("loss", "win"),
    [("0", "1"), ("-1", "1"), ("0", "2.5"), ("-5", "10"), ("False", "True"), ("no", "Yes")],
)
def test_reward_codes(read, loss, win):
    trials = read(f"choice,reward\nL,{win}\nR,{loss}\n,{win}\n")
    assert trials.frame["reward"].to_list() == [1, 0, None]
    assert trials.rewards.tolist() == [1, 0, 0]


def test_three_choice_codes_need_missed(read, refusal):
    text = "resp\n0\n1\n2\n"
    refusal(lambda: read(text), "'resp'", "'0', '1', '2'", "line 2", "--missed", "missed=")
    assert read(text, missed=2).choices.tolist() == [0, 1, -1]
    assert read(text, missed="0").choices.tolist() == [-1, 0, 1]
    assert read(text + "9\n", missed="2,9").choices.tolist() == [0, 1, -1, -1]


def test_unusual_codes_need_right(read, refusal):
    text = "choice\nup\ndown\n"
    refusal(lambda: read(text), "'down', 'up'", "--right")
    refusal(lambda: read(text, right="top"), "'top'", "--right")
    refusal(lambda: read(text, right="up", missed="up"), "--right", "--missed")
    assert read(text, right="Up").choices.tolist() == [1, 0]
    assert read("choice\n1\n-1\n", right=-1).choices.tolist() == [0, 1]


def test_one_sided_data(read):
    assert read("choice\nL\nL\n").choices.tolist() == [0, 0]
    assert "assumed" in read("choice\n1\n1\n").reading
    assert read("choice\n1\n1\n", right=2).choices.tolist() == [0, 0]


def test_rewards_coded_1_and_2_need_win(read, refusal):
    text = "choice,outcome\nL,1\nR,2\n"
    refusal(lambda: read(text), "'outcome'", "'1', '2'", "--win")
    refusal(lambda: read(text, win=3), "'3'", "--win")
    assert read(text, win=2).rewards.tolist() == [0, 1]
    assert read(text, win=[1, 2]).rewards.tolist() == [1, 1]


def test_blank_reward_on_a_completed_trial(read, refusal):
    text = "choice,reward\nL,1\nR,\n"
    refusal(lambda: read(text), "'reward'", "line 3", "--fill reward=")
    assert read(text, fill={"reward": 0}).rewards.tolist() == [1, 0]
    refusal(lambda: read(text, fill={"rewad": 0}), "'rewad'")


def test_coding_is_decided_across_files(write, refusal):
    ones = write("choice\n1\n1\n", "a.csv")
    both = write("choice\n1\n2\n", "b.csv")
    zero = write("choice\n0\n1\n", "c.csv")
    assert read_trials(ones, both).choices.tolist() == [0, 0, 0, 1]
    refusal(lambda: read_trials(both, zero), "--missed")
    assert read_trials([both, zero], missed=2).choices.tolist() == [1, -1, 0, 1]


def test_one_file_of_1_and_2_rewards_does_not_pass_as_amounts(write, refusal):
    files = write("choice,reward\nL,0\nR,1\n", "a.csv"), write("choice,reward\nL,1\nR,2\n", "b.csv")
    refusal(lambda: read_trials(files), "--win")


def test_coding_is_decided_before_a_subject_is_picked(read):
    assert read("subject,choice\na,1\nb,2\n", subject="a").choices.tolist() == [0]


def test_sides(refusal):
    columns = {"same": [2, 1, None], "words": ["R", "left", "L"], "other": [0, 1, 1]}
    trials = Trials.from_arrays([1, 2, 2], columns=columns)
    assert trials.sides("same").tolist() == [1, 0, -1]
    assert trials.sides("words").tolist() == [1, 0, 0]
    refusal(lambda: trials.sides("other"), "'other'", "'0', '1'")
    assert Trials.from_arrays([1, 2, 2], right=1, columns=columns).sides("same")[0] == 0


def test_answer_column_is_checked_at_once(read, refusal):
    refusal(lambda: read("choice,side\nL,3\n", answer_column="side"), "'side'", "'3'")


@pytest.mark.parametrize(("left", "right"), [(0, 1), (1, 2), (-1, 1), ("L", "R")])
def test_written_trials_read_back_with_their_answers(left, right):
    sides = {"choice": [left, right, None, right], "answer": [right, right, left, left]}
    trials = Trials.from_frame(sides)
    again = Trials.from_frame(trials.as_written())
    assert again == trials
    assert again.sides("answer").tolist() == [1, 1, 0, 0]


def test_written_trials_never_turn_an_answer_round(refusal):
    trials = Trials.from_frame({"choice": [0, 1, 1], "answer": [0, 0, 1]}, right=0)
    again = Trials.from_frame(trials.as_written())
    assert again.choices.tolist() == trials.choices.tolist()
    refusal(lambda: again.sides("answer"), "'answer'", "recode")
