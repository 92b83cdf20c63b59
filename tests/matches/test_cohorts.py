"""The cohort questions, against sums made here from each match and the atlas's other answers."""

import polars as pl
import pytest

import atlas
from atlas import InputError, NotFoundError, Program
from tests.matches.subjects import BEYOND, DEEP, FIVE, OUTSIDE, WSLG, clear


@pytest.fixture(scope="module")
def cohort(small, found):
    clear(small)
    small.save(found.values())
    yield small
    clear(small)


def mass_on(match, programs):
    return match.programs.filter(pl.col("name").is_in(list(programs)))["posterior"].sum()


def check_masses(table, found, programs):
    expected = {
        name: pytest.approx(mass_on(one, programs)) if one.is_strategy else None
        for name, one in found.items()
    }
    assert len(table) == len(found)
    assert dict(table["subject", "mass"].rows()) == expected
    assert table["mass"].drop_nulls().is_sorted(descending=True)


def test_placements(cohort, found):
    rows = {row["subject"]: row for row in cohort.placements().to_dicts()}
    columns = ("best", "standing", "nearest", "steps_to_network")
    assert [rows["deep"][key] for key in columns] == [DEEP, "in network", DEEP, 0]
    assert [rows["outside"][key] for key in columns] == [OUTSIDE, "outside network", DEEP, 1]
    assert [rows["five"][key] for key in columns[:2]] == [FIVE, "not in atlas"]
    network = cohort.programs(network=True)["name"]
    distances = [Program.parse(FIVE).distance(name) for name in network]
    assert distances[network.index_of(rows["five"]["nearest"])] == min(distances)
    assert rows["five"]["mass_not_in_atlas"] > 0.99
    assert rows["five"]["mean_reward"] is None

    vague, row = found["vague"], rows["vague"]
    assert 0.01 < row["mass_in_network"] == pytest.approx(mass_on(vague, network))
    assert (
        0.01
        < row["mass_outside"]
        == pytest.approx(mass_on(vague, cohort.programs(network=False)["name"]))
    )
    bayesian = cohort.programs(behaviorally_bayesian=True)["name"]
    assert row["mass_bayesian"] == pytest.approx(mass_on(vague, bayesian))
    assert 0.01 < row["mass_left_out"] == pytest.approx(1 - vague.programs["posterior"].sum())
    rewards = [Program.parse(name).reward(cohort.task) for name in vague.programs["name"]]
    weights = vague.programs["posterior"]
    assert row["reward"] == pytest.approx(rewards[0])
    assert row["mean_reward"] == pytest.approx(weights.dot(pl.Series(rewards)) / weights.sum())
    assert row["task"] == str(cohort.task)


def test_the_nearest_network_program_is_the_fewest_mutations_away(cohort):
    import networkx

    edges = cohort.cypher("MATCH (a)-[:MUTATES_TO]->(b) RETURN a.name, b.name").rows()
    graph, network = networkx.Graph(edges), cohort.programs(network=True)["name"].to_list()
    names = cohort.programs()["name"].gather_every(200)
    for name, nearest, steps in cohort._nearest(names).rows():
        away = networkx.single_source_shortest_path_length(graph, name)
        assert (nearest, steps) == (min(network, key=away.get), away[nearest])


def test_no_strategy_is_reported_as_such_in_every_table(cohort, found):
    verdict = found["biased"].verdict
    assert verdict != "strategy"
    tables = [
        cohort.matches(),
        cohort.placements(),
        cohort.subjects_by_motif(),
        cohort.subjects_by_motif("W"),
        cohort.subjects_by_subgroup(),
        cohort.subjects_by_lineage(),
        cohort.subjects_by_lineage(WSLG),
        cohort.subjects_by_key_mutation(),
        cohort.subjects_ancestor(),
    ]
    for table in tables:
        assert set(table["subject"]) == set(found)
        (row,) = table.filter(subject="biased").to_dicts()
        assert row["verdict"] == verdict
        said = ("best", "posterior", "mass", "nearest", "reward", "mass_outside", "steps")
        assert {row.get(key) for key in said} == {None}
    programs = cohort.match_programs(found["biased"].id)
    assert set(programs["verdict", "reward", "network"].rows()) == {(verdict, None, None)}


def test_by_motif(cohort, found):
    check_masses(cohort.subjects_by_motif("wl"), found, cohort.programs(motif="lw")["name"])
    each = cohort.subjects_by_motif(subjects="deep").filter(pl.col("mass") > 0.5)
    assert set(each["motif"]) == set(cohort.motifs(DEEP)["motif"])


def test_by_subgroup(cohort, found):
    number = cohort.subjects_by_subgroup(subjects="odd")["subgroup"].item()
    members = cohort.programs(subgroup=number)["name"]
    assert mass_on(found["odd"], members) > 0.9
    check_masses(cohort.subjects_by_subgroup(number), found, members)


@pytest.mark.parametrize("tree", ["performance", "behavior"])
def test_by_lineage(cohort, found, tree):
    clade = [BEYOND, *cohort.descendants(BEYOND, tree)["name"]]
    check_masses(cohort.subjects_by_lineage(BEYOND, tree), found, clade)
    own = cohort.subjects_by_lineage(tree=tree, subjects="deep")
    assert own["ancestor"].to_list() == cohort.lineage(DEEP, tree)["name"].to_list()


def test_by_key_mutation(cohort, found):
    clade = [DEEP, *cohort.descendants(DEEP, "behavior")["name"]]
    check_masses(cohort.subjects_by_key_mutation(DEEP), found, clade)
    each = cohort.subjects_by_key_mutation(subjects="deep").filter(pl.col("mass") > 0.5)
    assert set(each["key_mutation"]) == {BEYOND, DEEP}


def test_the_common_ancestor(cohort):
    table = cohort.subjects_ancestor("outside", "beyond")
    expected = cohort.common_ancestor(OUTSIDE, BEYOND).row(0, named=True)
    assert table["subject", "ancestor", "steps"].rows() == [
        ("outside", expected["name"], expected["steps_from_first"]),
        ("beyond", expected["name"], expected["steps_from_second"]),
    ]
    assert set(cohort.subjects_ancestor("deep", "beyond", "wslg")["ancestor"]) == {WSLG}
    undefined = cohort.subjects_ancestor("outside", "beyond", tree="behavior")
    assert undefined["ancestor", "nearest"].rows() == [(None, DEEP), (None, BEYOND)]
    assert undefined["mass_outside"][0] > 0.99
    assert cohort.subjects_ancestor("biased", "wslg")["ancestor"].to_list() == [None, None]


def test_which_match_stands_for_a_subject(cohort, found):
    smaller = atlas.match(found["deep"].trials, max_states=2, model="habit")
    cohort.save(smaller)
    try:
        assert cohort.placements(subjects="deep")["id"].item() == found["deep"].id
        assert cohort.placements(model="habit")["id"].item() == smaller.id
        assert cohort.placements(ids=smaller.id[:6])["id"].item() == smaller.id
    finally:
        cohort.delete_match(smaller.id)


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda db: db.placements(subjects="nobody"), NotFoundError),
        (lambda db: db.placements(subject="deep"), InputError),
        (lambda db: db.placements(model="other"), InputError),
        (lambda db: db.placements(ids="abcd", subjects="deep"), InputError),
        (lambda db: db.subjects_by_motif("x"), InputError),
        (lambda db: db.subjects_by_subgroup(99), NotFoundError),
        (lambda db: db.subjects_by_lineage(OUTSIDE, "behavior"), NotFoundError),
        (lambda db: db.subjects_by_key_mutation(WSLG), NotFoundError),
        (lambda db: db.subjects_ancestor("deep"), InputError),
    ],
)
def test_bad_questions(cohort, ask, error):
    with pytest.raises(error):
        ask(cohort)


def test_the_plain_model_stands_for_a_subject_unless_another_is_asked_for(db, found):
    db.save([found["deep"], atlas.match(found["deep"].trials, max_states=4, model="habit")])
    assert db.placements()["model", "id"].row(0) == ("plain", found["deep"].id)
    assert db.subjects_by_motif("lw", model="habit")["model"].item() == "habit"
