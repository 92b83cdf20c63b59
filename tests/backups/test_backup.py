import json
import re

import pytest

import atlas
from atlas import ConflictError, InputError
from tests.backups.stored import everything, remove_everything, store_everything


@pytest.fixture(scope="module")
def saved(small, tmp_path_factory):
    """A backup of everything, which is no longer in the atlas, and how that looked."""
    file = tmp_path_factory.mktemp("backup") / "mine.jsonl"
    store_everything(small)
    try:
        small.backup(file)
        return file, everything(small)
    finally:
        remove_everything(small)


@pytest.fixture
def db(small):
    yield small
    remove_everything(small)


def edited(file, tmp_path, change):
    copy = tmp_path / "edited.jsonl"
    copy.write_text(change(file.read_text(encoding="utf-8")), encoding="utf-8")
    return copy


def test_everything_comes_back_exactly_and_only_once(db, saved, cli):
    file, before = saved
    assert all(before)
    assert not any(everything(db))
    (added,) = cli.rows("restore", file)
    assert (added["nodes"], added["annotations"], added["indexes_and_constraints"]) == (4, 3, 1)
    assert everything(db) == before
    assert db.cypher("MATCH (n:Mine) WHERE n.raw IS NOT NULL RETURN n.raw").item() == b"\x00\xff"
    assert db.restore(file).row(0) == (0, 0, 0, 0)
    assert everything(db) == before


def test_the_file_is_plain_json_lines_and_holds_nothing_derived(saved):
    header, *records = (json.loads(line) for line in saved[0].read_bytes().splitlines())
    assert (header["format"], header["version"]) == ("program-atlas-backup", 1)
    assert header["records"] == len(records)
    assert ["Program", "A10-B20-B02"] in [record.get("ref") for record in records]
    assert not {"reward", "share", "mutation"} & {
        key for r in records for key in r.get("properties", ())
    }


def test_subjects_fits_and_matches_come_back_bit_for_bit(db, tmp_path):
    played = atlas.Program.parse("A10-B01").simulate(300, lapse=0.2)
    trials = atlas.Trials.from_arrays(played["choice"], played["reward"], subject="=mouse `1`")
    fit, match = atlas.fit(trials), atlas.match(trials, max_states=3)
    db.save(fit)
    db.save(match)
    db.backup(tmp_path / "backup")
    db.delete_subject(trials.name, force=True)
    try:
        db.restore(tmp_path / "backup")
        assert db.trials(trials.name) == trials
        assert db.load_fit(fit.id).weights.tobytes() == fit.weights.tobytes()
        assert db.load_match(match.id).top().equals(match.top())
    finally:
        db.delete_subject(trials.name, force=True)


def test_what_has_no_place_is_listed_and_needs_consent(db, saved, tmp_path, cli):
    larger = edited(saved[0], tmp_path, lambda text: text.replace('"lw"', '"LLLLLLLLX"'))
    done = cli.run("restore", larger)
    assert done.returncode == 1
    assert "mine on motif LLLLLLLLX" in done.stderr
    assert "EXPRESSES from your Mine:My `notes to motif LLLLLLLLX" in done.stderr
    assert not any(everything(db))
    cli("restore", larger, "--yes")
    assert everything(db)[0] == saved[1][0]


def test_measures_carried_outside_the_network_are_a_users_own(db, tmp_path):
    pair = "MATCH (a:Program {name: $a})-[edge:MUTATES_TO]-(b:Program {name: $b})"
    outside = {"a": "A10-B20-B02", "b": "A10-A20-B02"}
    remove = f"""{pair} REMOVE a:Distinguishable, edge.similarity
                 WITH a, b MATCH (a)-[link:CONFUSED_WITH]->(b) DELETE link"""
    db.cypher(
        f"""{pair} SET a:Distinguishable, edge.similarity = 0.5
            CREATE (a)-[:CONFUSED_WITH {{probability: 0.4}}]->(b)""",
        outside,
        write=True,
    )
    try:
        assert len(db.graph(size=3).edges) > 100
        assert db.backup(tmp_path / "backup").row(0) == (0, 1, 2, 0)
        db.cypher(remove, outside, write=True)
        assert db.restore(tmp_path / "backup").row(0) == (0, 1, 2, 0)
    finally:
        db.cypher(remove, outside, write=True)

    # Inside the network they would pass for ours, or overwrite them.
    inside = edited(
        tmp_path / "backup", tmp_path, lambda text: text.replace(outside["a"], "A10-A20-B12")
    )
    losses = []
    assert db.restore(inside, consent=lambda lost: not losses.extend(lost)).row(0) == (0, 0, 0, 0)
    assert sorted(loss.split()[0] for loss in losses) == [
        "CONFUSED_WITH",
        "Distinguishable",
        "similarity",
    ]


def test_many_losses_of_one_kind_do_not_hide_a_note(db, saved, tmp_path):
    gone = edited(saved[0], tmp_path, lambda text: re.sub(r'"(A\d\d-[-AB\d]+)"', r'"\1X"', text))
    losses = []
    with pytest.raises(ConflictError):
        db.restore(gone, consent=losses.extend)
    assert len(losses) < 10
    assert re.fullmatch("TREE_PARENT from .*, and [,\\d]+ more like it", losses[-1])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda db: db.cypher("MATCH (m:Motif {name: 'lw'}) SET m.mine = 2", write=True),
            "another value",
        ),
        (lambda db: db.embed("mine", "reward"), "another tree called 'mine'"),
    ],
)
def test_a_restore_overwrites_nothing(db, saved, change, cause):
    change(db)
    before = everything(db)
    with pytest.raises(ConflictError, match=cause):
        db.restore(saved[0])
    assert everything(db) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "", "is not a backup"),
        (lambda text: "subject,choice\n1,L\n", "is not a backup"),
        (lambda text: text[:-20], "damaged at line"),
        (lambda text: text[: text.rindex("\n", 0, -1)], "is not whole"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "upgrade the package"),
        (lambda text: text.replace("CREATE RANGE INDEX", "MATCH (n) DELETE n //"), "not an index"),
    ],
)
def test_a_bad_file_is_refused(small, saved, tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        small.restore(edited(saved[0], tmp_path, change))


def test_a_file_saved_again_on_windows_reads_the_same(saved, tmp_path):
    from atlas.backups.file import read_backup

    copy = edited(saved[0], tmp_path, lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n")
    assert read_backup(copy) == read_backup(saved[0])


def test_a_backup_does_not_overwrite_a_file(cli, tmp_path):
    (tmp_path / "thesis").write_text("years of work")
    assert "--replace" in cli.error("backup", tmp_path / "thesis")
    assert (tmp_path / "thesis").read_text() == "years of work"
