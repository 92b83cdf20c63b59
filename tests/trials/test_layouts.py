from atlas.trials import read_trials

IBL = "choice,feedbackType,contrastLeft,contrastRight\n1,1,0.5,\n-1,1,,1\n1,-1,,0.25\n0,-1,0,\n"
ALLEN = "animal_response,rewarded_historyL,rewarded_historyR\n1,False,True\n2,False,False\n"


def test_ibl(read):
    trials = read(IBL)
    assert trials.choices.tolist() == [0, 1, 0, -1]
    assert trials.rewards.tolist() == [1, 1, 0, 0]
    assert trials.column("contrastLeft").tolist() == [0.5, 0, 0, 0]
    assert trials.column("signed_contrast").tolist() == [-0.5, 1, 0.25, 0]
    assert trials.sides("answer").tolist() == [0, 1, 1, -1]


def test_recoded_ibl_is_not_taken_on_trust(read, refusal):
    for left in ("-1", "0"):
        text = f"choice,feedbackType,contrastLeft,contrastRight\n{left},1,0.5,\n1,1,,1\n"
        refusal(lambda text=text: read(text), "IBL", "--right")
        assert read(text, right=1).choices.tolist() == [0, 1]


def test_rights_and_misses_are_not_1_and_2(read, refusal):
    assert read(ALLEN).choices.tolist() == [1, -1]
    assert read(ALLEN, right=1).choices.tolist() == [1, -1]
    bare = "animal_response\n1\n2\n"
    refusal(lambda: read(bare), "--right", "--missed")
    assert read(bare, right=2).choices.tolist() == [0, 1]
    assert read(bare, right=1, missed=2).choices.tolist() == [1, -1]


def test_layouts_do_not_mix(write, refusal):
    files = write(IBL, "a.csv"), write("choice,reward\n1,1\n-1,0\n", "b.csv")
    refusal(lambda: read_trials(files), "a.csv (IBL)", "b.csv", "--right")
