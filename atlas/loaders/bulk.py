"""Write the structure as files for Neo4j's bulk importer."""

from pathlib import Path

import polars as pl

from atlas.loaders.structure import Structure

_TYPES = {pl.Int64: "long", pl.Float64: "double", pl.String: "string"}


def write_import_files(structure: Structure, folder: Path) -> list[str]:
    """Write the files, and return the importer's arguments, relative to the folder's parent."""
    programs = structure.programs.with_columns(
        good=pl.when("good").then(pl.lit("Program;Good")).otherwise(pl.lit("Program"))
    )
    # A program's node id is its rank, so the importer needs no map from one to the other.
    files = [
        ("--nodes", "programs", programs.with_row_index(":ID").rename({"good": ":LABEL"})),
        ("--nodes=Mutation", "mutations", structure.mutations.with_row_index(":ID", len(programs))),
        (
            "--relationships=MUTATES_TO",
            "edges",
            structure.edges.rename({"lower": ":START_ID", "higher": ":END_ID"}),
        ),
    ]
    folder.mkdir()
    for _, name, table in files:
        properties = {key: kind for key, kind in table.schema.items() if not key.startswith(":")}
        typed = {key: f"{key}:{_TYPES[type(kind)]}" for key, kind in properties.items()}
        table.rename(typed).write_csv(folder / f"{name}.csv")
    return [f"{option}={folder.name}/{name}.csv" for option, name, _ in files]
