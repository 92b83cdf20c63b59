"""One Cypher file for each question, and the little Python that runs them.

Every file runs as it stands in Neo4j Browser, after the ``:param`` line in its header. Values
reach Cypher only as parameters.
"""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
TIMEOUT = 60
"""Seconds after which a query is given up, unless it is part of a job that is known to be long."""


@cache
def cypher(name: str) -> str:
    """Return the text of a query, such as ``lineage`` or ``build/constraints``."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


@cache
def parameters_of(text: str) -> frozenset[str]:
    """Return the names of the parameters that one of our queries takes."""
    return frozenset(re.findall(r"\$(\w+)", text))


def columns_of(text: str) -> list[str]:
    """Return the columns of one of our queries, whose last RETURN names each of them."""
    returned = text.rsplit("\nRETURN", 1)[1].split("\nORDER BY")[0]
    while (flat := re.sub(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}", "", returned)) != returned:
        returned = flat
    return [item.split()[-1] for item in returned.split(",")]


@cache
def selected(name: str) -> str:
    """Return a query that passes a question's rows through ``select.cypher``.

    The question returns a ``program`` in each row. That becomes the program's attributes, the
    other columns follow, and rows that the selection turns down are dropped: at the end, or at a
    line that starts with ``// Selection``, which spares the work after it.
    """
    question = cypher(name)
    selection, attributes = cypher("select").split("MATCH (program:Program)\n")[1].split("\nRETURN")
    others = "".join(f", {column}" for column in columns_of(question) if column != "program")
    question, early = re.subn(r"(?m)^// Selection.*", lambda _: selection, question)
    late = "" if early else selection
    return f"CALL () {{\n{question}}}\n{late}\nRETURN{attributes.rstrip()}{others}\n"


@cache
def gathered(text: str) -> tuple[str, list[str]]:
    """Return a query that gives all rows in one record, and their columns.

    The driver's cost for each record is many times that of the values in it.
    """
    columns = columns_of(text)
    return f"CALL () {{\n{text}}}\nRETURN collect([{', '.join(columns)}])", columns
