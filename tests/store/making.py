"""Small subjects and fits, the same for the same arguments."""

import numpy as np
import polars as pl

import atlas

AWKWARD = "=cmd|' /c `x`'!A0 \"m1\" $name {é} \\"


def subject(name="m1", sessions=("1", "2"), seed=0, length=40):
    """Each session's trials depend only on its name and the seed."""
    frames = []
    for session in sessions:
        random = np.random.default_rng([seed, *session.encode()])
        choice, reward = random.integers(2, size=(2, length))
        columns = {"choice": choice, "reward": reward, "tone": random.normal(size=length)}
        frames.append(pl.DataFrame({"session": session, **columns}))
    return atlas.Trials.from_frame(pl.concat(frames), subject=name)


def fitted(trials, weights=("bias", "tone"), sigma=0.1):
    return atlas.fit(trials, weights, sigma=sigma)


def stored_nodes(db):
    """The number of nodes of each label that the store writes."""
    query = "MATCH (n:Subject|Session|Fit|Weight|SubjectLock) RETURN labels(n)[0], count(*)"
    return dict(db.cypher(query).rows())


def clear(db):
    db.cypher("MATCH (n:Subject|Session|Fit|Weight|Note) DETACH DELETE n", write=True)
