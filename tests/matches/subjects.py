"""Programs whose places in the atlas of four states are known."""

from atlas import Program

WSLG = "A10-B01"
BEYOND = "A10-A20-B12"  # a key mutation of WSLG
DEEP = "A10-A20-B02"  # a key mutation of BEYOND
OUTSIDE = "A10-B20-B02"  # one mutation from DEEP, and outside the network
GROUPED = "A10-A20-B01"  # distinguishable, and so in a subgroup
FIVE = Program.parse("A10-A20-B34-A41-B02").name


def stored_nodes(db):
    query = "MATCH (n:Subject|Session|Match|Trajectory) RETURN labels(n)[0], count(*)"
    return dict(db.cypher(query).rows())


def supported(db):
    query = "MATCH (:Match)-[s:SUPPORTS]->(p) RETURN p.name, s.log_likelihood, s.lapse, s.posterior"
    return sorted(db.cypher(query).rows())


def clear(db):
    query = "MATCH (n:Subject|Session|Fit|Weight|Match|Trajectory|Note) DETACH DELETE n"
    db.cypher(query, write=True)
