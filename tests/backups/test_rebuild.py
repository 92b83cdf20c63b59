import json

import polars as pl
import pytest

import atlas
from atlas.server.home import Home
from tests.backups.stored import everything, store_everything
from tests.command import command_in
from tests.server.test_up import kill_at

LARGER = "A10-A20-B13-B23"


def as_format_1(db, home):
    """Take out of an atlas what format 2 added, which leaves what format 1 held."""
    db.cypher("MATCH (n) WHERE n:Motif OR n:Subgroup DETACH DELETE n", write=True)
    db.cypher("MATCH ()-[r:BEHAVIOR_PARENT|CONFUSED_WITH]->() DELETE r", write=True)
    db.cypher("MATCH ()-[r:MUTATES_TO]->() REMOVE r.similarity", write=True)
    db.cypher(
        """MATCH (p:Program), (a:Atlas) SET a.format = 1
           REMOVE p.distinguishability, p.bayesian_distinguishability,
                  p:Distinguishable:StructurallyBayesian:BehaviorallyBayesian""",
        write=True,
    )
    file = Home(home).require_current().path / "settings.json"
    file.write_text(json.dumps({**json.loads(file.read_text()), "format": 1}))


def test_nothing_stored_is_lost_on_the_way_through_formats_and_tasks(home):
    cli = command_in(home)
    address = atlas.up(home, quiet=True, max_states=3)

    # An atlas of the first format, with a note, is brought up to date by `up`.
    with atlas.connect(home) as db:
        db.cypher("MATCH (p:Program {rank: 24}) CREATE (:Note {text: 'é'})-[:ON]->(p)", write=True)
        as_format_1(db, home)
    assert "`atlas up` brings it up to date" in cli.error("lineage", "24")
    assert cli("up").strip() == address
    with atlas.connect(home) as db:
        assert db.cypher("MATCH (n:Note)-[:ON]->(p) RETURN n.text, p.rank").row(0) == ("é", 24)
        assert "lw" in db.motifs(24)["motif"]
        store_everything(db)
        before = everything(db)
        note = "MERGE (p:Program {name: $name}) SET p.note = 'mine' CREATE (:Early)-[:ON]->(p)"
        db.cypher(note, name=LARGER, write=True)
        with pytest.raises(atlas.NotFoundError, match="holds only"):
            db.show(LARGER)

    # A rebuild is killed when the new store is whole but for the user's data.
    kill_at(cli.start("rebuild", "--hazard", "0.2"), "Putting back")
    assert cli.rows("status")[0]["hazard"] == 0.05

    # One that would lose something lists it, and changes nothing.
    refused = cli.run("rebuild", "--max-states", "2")
    assert refused.returncode == 1
    assert "ON from your Note to program A10-B20-B02" in refused.stderr

    # Another task changes the ranks, and everything follows the names. This one is degenerate.
    assert cli("rebuild", "--p-low", "0", "--p-high", "1", "--max-states", "4").strip() == address
    with atlas.connect(home) as db:
        assert (db.task, db.settings.max_states) == (atlas.Task(0.05, 0, 1), 4)
        assert everything(db) == before
        assert db.show("A10-B20-B02")["rank"].item() != 24
        numbers = db.programs().select(pl.col(pl.Float64))
        assert all(column.is_finite().all() and not column.has_nulls() for column in numbers)
        assert db.lineage(0, "behavior")["name"].to_list() == ["A10-B01"]
        assert db.key_mutations().is_empty()
        assert db.subgroups().is_empty()
        assert db.thresholds()["network_programs"].min() == 1

        # The atlas has grown past the embedding, and up to the program that had a note waiting.
        found = db.cypher("MATCH (:Early)-[:ON]->(p) RETURN p.name, p.size, p.note")
        assert found.rows() == [(LARGER, 4, "mine")]
        assert db.trees().filter(tree="mine")["stale", "smoothness"].row(0) == (True, None)
        with pytest.raises(atlas.NotFoundError, match="embed --replace"):
            db.lineage(LARGER, "mine")
        assert not db.embed("mine", "wiring_length", replace=True)["stale"].item()
        assert len(db.lineage(LARGER, "mine")) > 1
    assert len(Home(home).stores()) == 1
    assert list((home / "backups").iterdir())


def test_there_must_be_an_atlas_to_rebuild(home):
    with pytest.raises(atlas.ServerError, match="run `atlas up`"):
        atlas.rebuild(home)
