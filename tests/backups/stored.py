"""A little of everything that a user can store, and a plain way to see it."""

VALUES = """
    text: 'é "`\\\\ =1+1\\n\\u2028', whole: 9007199254740993, tiny: 5e-324, zero: -0.0, two: 2.0,
    odd: [0.0 / 0.0, 1.0 / 0.0], none: [], flags: [true, false], day: date('2024-02-29'),
    clock: localtime('12:00:01.000000001'), zoned: time('12:00+05:30'),
    local: localdatetime('2024-03-01T08:51:32'), offset: datetime('2024-03-01T08:51:32-08:00'),
    utc: datetime('2024-03-01T08:51:32Z'),
    paris: datetime('2024-10-27T02:30:00+01:00[Europe/Paris]'),
    span: duration('P1M2DT-3.000000004S'),
    flat: point({x: 1, y: 2}), place: point({latitude: 1, longitude: 2, height: 3}), raw: $raw
"""


def store_everything(db):
    db.cypher(
        f"""
        MATCH (example:Program {{name: 'A10-B20-B02'}}), (wslg:Program {{name: 'A10-B01'}})
        MATCH (motif:Motif {{name: 'lw'}}), (wslg)-[edge:MUTATES_TO]->(:Program {{name: 'A10-B00'}})
        CREATE (note:Mine:`My ``notes` {{{VALUES}}})-[:ABOUT {{sure: true}}]->(example)
        CREATE (note)-[:EXPRESSES]->(motif), (example)-[:`REMINDS ME OF`]->(wslg)
        CREATE (note)-[:SEE]->(:Mine:Mutation {{gene: 'Drd1'}}), (:Mine:Atlas {{name: 'Allen'}})
        SET example:Favourite, example.mine = 1.5, motif.mine = 'flip', edge.mine = [1, 2]
        """,
        raw=b"\x00\xff",
        write=True,
    )
    db.cypher("CREATE INDEX my_index FOR (note:Mine) ON note.text", write=True)
    db.embed("mine", "wiring_length")


def remove_everything(db):
    db.cypher("MATCH (n:Mine) DETACH DELETE n", write=True)
    db.cypher("MATCH (n) WHERE n.mine IS NOT NULL REMOVE n.mine, n:Favourite", write=True)
    db.cypher("MATCH ()-[r]->() WHERE r.mine IS NOT NULL REMOVE r.mine", write=True)
    db.cypher("MATCH ()-[r:`REMINDS ME OF`]->() DELETE r", write=True)
    db.cypher("DROP INDEX my_index IF EXISTS", write=True)
    if "mine" in db.trees()["tree"]:
        db.drop_tree("mine")


def everything(db):
    """What `store_everything` made, as the server itself spells it."""
    queries = [
        """MATCH (n:Mine) UNWIND keys(n) AS key
           RETURN labels(n), key, valueType(n[key]),
                  toStringList(CASE WHEN n[key] IS :: LIST<ANY> THEN n[key] ELSE [n[key]] END)""",
        "MATCH (:Mine)-[r]->(to) RETURN type(r), r.sure, to.name, to.gene",
        "MATCH (n) WHERE n.mine IS NOT NULL RETURN n.name, n:Favourite, toString(n.mine)",
        "MATCH (a)-[r]-(b) WHERE r.mine IS NOT NULL RETURN a.name, b.name, type(r), r.mine",
        "MATCH (a)-[:`REMINDS ME OF`]->(b) RETURN a.name, b.name",
        "MATCH (a)-[r:TREE_PARENT {tree: 'mine'}]->(b) RETURN a.name, b.name",
        "MATCH (t:Tree {name: 'mine'}) RETURN t.attribute, t.smoothness",
        "SHOW INDEXES YIELD name, properties WHERE name = 'my_index'",
    ]

    def spelt(row):
        return repr(
            [
                sorted(cell) if at == 0 and isinstance(cell, list) else cell
                for at, cell in enumerate(row)
            ]
        )

    return [sorted(map(spelt, db.cypher(query).rows())) for query in queries]
