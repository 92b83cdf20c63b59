import csv
import io

import pytest

from tests.command import command_in


def test_lineage_in_each_format(cli, small):
    rows = cli.rows("lineage", "24")
    assert rows == small.lineage(24).to_dicts()
    as_csv = list(csv.DictReader(io.StringIO(cli("lineage", "B12-B21-A02", "--format", "csv"))))
    assert [float(row["reward"]) for row in as_csv] == [row["reward"] for row in rows]
    table = cli("lineage", "24").splitlines()
    assert [line.split()[0] for line in table] == ["name", *(row["name"] for row in rows)]
    assert table[-1].endswith(rows[-1]["mutation"])


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("show 24", lambda db: db.show(24)),
        ("programs --size 3 --size 2 --good", lambda db: db.programs(size=[2, 3], good=True)),
        ("programs --not-good --limit 2", lambda db: db.programs(good=False, limit=2)),
        ("descendants 24 --depth 1", lambda db: db.descendants(24, depth=1)),
        ("ancestor 24 3000", lambda db: db.common_ancestor(24, 3000)),
        ("neighbors 24 --min-reward 0.27", lambda db: db.neighbors(24, min_reward=0.27)),
        ("path 24 200 --good", lambda db: db.path(24, 200, good=True)),
        (
            "programs --motif lw --motif W --limit 2",
            lambda db: db.programs(motif=["lw", "W"], limit=2),
        ),
        ("lineage 199 --tree behavior", lambda db: db.lineage(199, "behavior")),
        ("key-mutations 199", lambda db: db.key_mutations(199)),
        ("confusions 5", lambda db: db.confusions(5)),
        ("convergence --min-steps 3", lambda db: db.convergence(min_steps=3)),
        ("jumps", lambda db: db.jumps()),
        ("thresholds 0.28 0.29", lambda db: db.thresholds([0.28, 0.29])),
        ("motifs 24", lambda db: db.motifs(24)),
        ("motif-changes 24", lambda db: db.motif_changes(24)),
        ("motif-origin 24 lw", lambda db: db.motif_origin(24, "lw")),
        ("motif-heirs 24 lw --limit 5", lambda db: db.motif_heirs(24, "lw", limit=5)),
        ("motif-sharing", lambda db: db.motif_sharing()),
        ("subgroups", lambda db: db.subgroups()),
        ("subgroup-motifs 1 --all", lambda db: db.subgroup_motifs(1, own=False)),
        ("tree --limit 3", lambda db: db.tree(limit=3)),
    ],
)
def test_commands_give_what_python_gives(cli, small, arguments, call):
    assert cli.rows(*arguments.split()) == call(small).to_dicts() != []


def test_embedding(cli, small, embedding):
    (made,) = cli.rows("embed", embedding, "--by", "wiring_length")
    assert made in cli.rows("trees")
    (measured,) = cli.rows("smoothness", embedding, "--attribute", "wiring_length")
    assert measured["smoothness"] == pytest.approx(made["smoothness"])
    cli("drop-tree", embedding)
    assert embedding not in small.trees()["tree"]


def test_distance_between_names_needs_no_server(home):
    assert command_in(home).rows("distance", "A10-B01", "A10-B20-B02")[0]["distance"] == 2


def test_parameters_are_json_or_text(cli):
    pairs = ["a=3", "b=007", "c=[1, 2]", 'd="3"', "e=x=y", "f=NaN"]
    options = [part for pair in pairs for part in ("--param", pair)]
    (row,) = cli.rows("cypher", "RETURN $a, $b, $c, $d, $e, $f", *options)
    assert list(row.values()) == [3, "007", [1, 2], "3", "x=y", "NaN"]


def test_text_stays_text_in_spreadsheets_and_terminals(cli):
    query = "RETURN '=1+1' AS a, -1 AS b, '\\u001b[2J' AS c"
    assert cli("cypher", query, "--format", "csv").splitlines()[1].startswith("'=1+1,-1,")
    assert "\x1b" not in cli("cypher", query)


def test_a_named_home_wins_over_a_server_in_the_environment(small_home, home):
    cli = command_in(home, NEO4J_URI="not an address")
    assert cli.rows("show", "0", "--home", small_home)[0]["name"] == "A10-B01"
    assert cli.rows("--home", small_home, "show", "0")[0]["name"] == "A10-B01"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "999999"], "no program has rank 999999"),
        (["lineage", "A10-B11"], "is not a program"),
        (["cypher", "MATCH (n"], "Invalid input"),
        (["cypher", "CREATE (:Note)"], "--write"),
        (["cypher", "RETURN 1", "--param", "x"], "NAME=VALUE"),
    ],
)
def test_faults_take_one_line(cli, arguments, cause):
    assert cause in cli.error(*arguments)


def test_an_option_given_twice_is_refused(cli):
    assert "--hazards is given 2 times" in cli.error("sweep", "--hazards", 0.1, "--hazards", 0.2)
    assert "--good/--not-good" in cli.error("programs", "--good", "--not-good")
