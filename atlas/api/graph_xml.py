"""GEXF and GraphML, written a slice of rows at a time.

networkx's writers build the whole document as objects first, which for every program's edges
takes many gigabytes and minutes. Here polars spells each row as one line.
"""

from collections.abc import Iterator
from typing import BinaryIO

import polars as pl

from atlas.api.subgraph import Subgraph
from atlas.spreadsheet import as_text

_ROWS = 20_000
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ESCAPES |= {space: f"&#{ord(space)};" for space in "\t\n\r"}
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def write_gexf(graph: Subgraph, file: BinaryIO) -> None:
    """Write GEXF 1.2, which is Gephi's own format."""
    programs, edges = graph.programs, graph.edges
    head = [
        '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">',
        f'<graph mode="static" defaultedgetype="{_direction(graph)}">',
    ]
    for kind, frame, keys in (("node", programs, 1), ("edge", edges, 2)):
        head.append(f'<attributes class="{kind}" mode="static">')
        for at, name, type_ in _attributes(frame, keys):
            head.append(f'<attribute id="{kind[0]}{at}" title="{name}" type="{type_}"/>')
        head.append("</attributes>")
    file.write((_DECLARATION + "\n".join([*head, "<nodes>\n"])).encode())
    value = '<attvalue for="{}" value="{{}}"/>'
    node = pl.format('<node id="{}" label="{}"><attvalues>', "0", "0")
    _rows(file, programs, node, _values(programs, 1, "n", value), "</attvalues></node>")
    file.write(b"</nodes>\n<edges>\n")
    edge = pl.format('<edge id="{}" source="{}" target="{}"><attvalues>', "index", "0", "1")
    _rows(file, edges, edge, _values(edges, 2, "e", value), "</attvalues></edge>")
    file.write(b"</edges>\n</graph>\n</gexf>\n")


def write_graphml(graph: Subgraph, file: BinaryIO) -> None:
    """Write GraphML."""
    programs, edges = graph.programs.with_columns(label="name"), graph.edges
    head = ['<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    for kind, frame, keys in (("node", programs, 1), ("edge", edges, 2)):
        head += [
            f'<key id="{kind[0]}{at}" for="{kind}" attr.name="{name}" attr.type="{type_}"/>'
            for at, name, type_ in _attributes(frame, keys)
        ]
    head.append(f'<graph edgedefault="{_direction(graph)}">\n')
    file.write((_DECLARATION + "\n".join(head)).encode())
    value = '<data key="{}">{{}}</data>'
    node = pl.format('<node id="{}">', "0")
    _rows(file, programs, node, _values(programs, 1, "n", value), "</node>")
    edge = pl.format('<edge source="{}" target="{}">', "0", "1")
    _rows(file, edges, edge, _values(edges, 2, "e", value), "</edge>")
    file.write(b"</graph>\n</graphml>\n")


def _direction(graph: Subgraph) -> str:
    return "directed" if graph.directed else "undirected"


def _attributes(frame: pl.DataFrame, keys: int) -> Iterator[tuple[int, str, str]]:
    """Yield the position, name and type of each column after the keys."""
    types: dict[object, str] = {pl.Boolean: "boolean", pl.Int64: "long", pl.Float64: "double"}
    names = _spelt(pl.Series(frame.columns))
    for at in range(keys, frame.width):
        yield at, names[at], types.get(frame.dtypes[at].base_type(), "string")


def _values(frame: pl.DataFrame, keys: int, prefix: str, element: str) -> list[pl.Expr]:
    return [pl.format(element.format(f"{prefix}{at}"), str(at)) for at in range(keys, frame.width)]


def _rows(
    file: BinaryIO, frame: pl.DataFrame, start: pl.Expr, values: list[pl.Expr], end: str
) -> None:
    """Write a line a row. The expressions name columns by position, and a null has no element."""
    line = pl.concat_str(start, *values, pl.lit(end), ignore_nulls=True)
    for first in range(0, len(frame), _ROWS):
        rows = frame.slice(first, _ROWS)
        texts = pl.DataFrame({str(at): _spelt(column) for at, column in enumerate(rows)})
        lines = texts.with_row_index(offset=first).select(line)
        file.write(lines.write_csv(include_header=False, quote_style="never").encode())


def _spelt(column: pl.Series) -> pl.Series:
    text = as_text(column)
    if column.dtype.is_float():  # the spelling that both Java and Python read
        return text.str.replace("inf", "Infinity", literal=True)
    if column.dtype.is_integer() or column.dtype == pl.Boolean:
        return text
    return text.str.replace_many(_ESCAPES).str.replace_all(_NOT_XML, "\ufffd")
