"""Write the structure over Bolt, for a server whose files are out of reach.

The tables' rows are taken as one run. Each batch moves a counter in its own transaction, so a load
that was cut short goes on exactly where it stopped.
"""

from atlas.errors import ConflictError
from atlas.loaders.structure import Structure
from atlas.progress import Advance
from atlas.queries.runner import Runner

BATCH = 10_000


def load_structure(runner: Runner, structure: Structure, done: int, advance: Advance) -> None:
    """Write the programs, mutations and edges, but for the first ``done`` rows."""
    tables = {name: getattr(structure, name) for name in ("programs", "mutations", "edges")}
    total, before = sum(map(len, tables.values())), 0
    for name, table in tables.items():
        for batch in table.slice(done - before).iter_slices(BATCH):
            with runner.transaction() as write:
                if write("build/advance_load", count=len(batch)) != [{"start": done}]:
                    raise ConflictError("another `atlas up` is loading this server; let it finish")
                write(f"build/{name}", **batch.to_dict(as_series=False))
            done += len(batch)
            advance(done, total)
        before += len(table)
