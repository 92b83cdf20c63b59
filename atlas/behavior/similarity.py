"""Similarity and likeness of pairs of programs, and each program's likeliest confusions.

The *similarity* of child i to parent j counts the lengths, from 1 to 10, at which C[i, j] is among
the round(1 / C[i, i]) largest entries of row i, ties included: that is, at which fewer entries
than that exceed it. So the pairs' own entries are found first, and then the tiles of the matrix go
by, each serving its rows and its columns, while the entries that exceed them are counted.

*Likeness* is C[i, j] / √(C[i, i] · C[j, j]) at length 10: 0 for programs that share no sequence,
and 1 for those that no sequence tells apart.
"""

from collections.abc import Callable
from functools import partial
from threading import Lock

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from atlas.behavior.confusion import pair_confusion
from atlas.behavior.ensemble import Ensemble
from atlas.behavior.sequences import Integers
from atlas.behavior.tiles import PANEL, Group, Scaled, alike_order, tile
from atlas.behavior.words import LONGEST
from atlas.jit import in_chunks, kernel
from atlas.programs.reward import Floats

# Takes a tile, and the places in the sweep's order of its first row and first column.
Visitor = Callable[[Floats, int, int], None]

TIE = 1e-9
LIKELIEST = 10
# Rows whose blocks are held at once, which bounds the memory.
_BAND = 24 * PANEL


def compare_pairs(ensemble: Ensemble, children: ArrayLike, parents: ArrayLike) -> pl.DataFrame:
    """Compare any pairs of programs, given as positions in the network.

    Returns
    -------
    polars.DataFrame
        A row a pair: ``child``, ``parent``, ``confusion``, ``likeness`` (0 to 1) and
        ``similarity`` (0 to 10). Only the last depends on which of the two is the child.

    Examples
    --------
    >>> from atlas.behavior.ensemble import ensemble_of
    >>> from atlas.programs.codes import codes_of
    >>> from atlas.task import Task
    >>> ensemble = ensemble_of(Task(), codes_of(["A10-B01", "A10-B00", "A10-A20-B12"]))
    >>> compare_pairs(ensemble, [1, 1], [0, 1])["similarity"].to_list()
    [7, 10]
    """
    child, parent = ensemble.pairs(children, parents)
    similarity, _ = survey(ensemble, child, parent, np.unique(child))
    return likeness_of(ensemble, child, parent).with_columns(similarity=similarity)


def likeness_of(ensemble: Ensemble, children: ArrayLike, parents: ArrayLike) -> pl.DataFrame:
    """Return `compare_pairs` without ``similarity``, which alone reads the whole network."""
    child, parent = ensemble.pairs(children, parents)
    scaled = Scaled(ensemble, LONGEST)
    programs, places = np.unique(np.stack([child, parent]), return_inverse=True)
    norms = np.sqrt(pair_confusion(scaled, programs, programs))[places].prod(axis=0)
    confusion = pair_confusion(scaled, child, parent)
    likeness = np.minimum(confusion / norms, 1.0)
    return pl.DataFrame(
        {"child": child, "parent": parent, "confusion": confusion, "likeness": likeness}
    )


def survey(
    ensemble: Ensemble, children: Integers, parents: Integers, rows: Integers
) -> tuple[Integers, pl.DataFrame]:
    """Read rows of the matrix, among which are the children's, at every length.

    Return the pairs' similarities, and the rows' likeliest confusions with other programs.
    """
    everyone = np.arange(len(ensemble.codes))
    parts = (rows, np.setdiff1d(everyone, rows))
    order = np.concatenate([part[alike_order(ensemble, part)] for part in parts])
    place = np.argsort(order)
    # Each row's pairs lie together, behind the pair of the row with itself.
    first, second = np.concatenate([rows, children]), np.concatenate([rows, parents])
    by_row = np.argsort(place[first], kind="stable")
    first, second = first[by_row], second[by_row]
    starts = np.searchsorted(place[first], np.arange(len(order) + 1))
    similarity = np.zeros(len(first), np.int64)
    likeliest = np.zeros((len(order), LIKELIEST))
    others = np.full(likeliest.shape, -1)

    def visit(bars: Floats, room: Integers, top: bool, values: Floats, row: int, col: int) -> None:
        _count_above(values, starts[row:], bars, room)
        if top:
            _keep_likeliest(values, order[row:], order[col:], likeliest[row:], others[row:])

    for length in range(1, LONGEST + 1):
        scaled = Scaled(ensemble, length)
        entries = pair_confusion(scaled, first, second)
        room = np.rint(1 / entries[starts[place[first]]]).astype(np.int64)
        room[starts[: len(rows)]] = 0  # nobody asked about these, so they need no count
        visitor = partial(visit, entries * (1 + TIE), room, length == LONGEST)
        _sweep(scaled, order, len(rows), visitor)
        similarity[by_row] += room > 0

    confusions = pl.DataFrame(
        {
            "position": rows.repeat(LIKELIEST),
            "other": others[place[rows]].ravel(),
            "probability": likeliest[place[rows]].ravel(),
        }
    )
    return similarity[len(rows) :], confusions.filter(pl.col("other") >= 0)


def _sweep(scaled: Scaled, order: Integers, rows: int, visit: Visitor) -> None:
    """Show ``visit`` each entry of the first ``rows`` rows once; never one row on two threads."""
    locks = [Lock() for _ in range(0, len(order), PANEL)]

    def sweep_band(start: int, band: Integers) -> None:
        held: list[list[Group]] = in_chunks(
            lambda part: scaled.blocks(band[part]), len(band), PANEL
        )

        def cross(part: slice) -> None:
            # The last panels have most tiles, so they go first.
            column = (len(locks) - 1) * PANEL - part.start
            panel = scaled.group(order[column : column + PANEL])
            for row, blocks in zip(range(start, column + 1, PANEL), held, strict=False):
                values = tile(blocks, panel)
                with locks[row // PANEL]:
                    visit(values, row, column)
                if row < column < rows:
                    with locks[column // PANEL]:
                        visit(np.ascontiguousarray(values.T), column, row)

        in_chunks(cross, len(order) - start, PANEL)

    for start in range(0, rows, _BAND):
        sweep_band(start, order[start : min(start + _BAND, rows)])


@kernel
def _count_above(values: Floats, starts: Integers, bars: Floats, room: Integers) -> None:
    """Take from each pair's room the entries of its row that exceed its bar."""
    for row in range(len(values)):
        for pair in range(starts[row], starts[row + 1]):
            if room[pair] > 0:
                bar, above = bars[pair], 0
                for column in range(values.shape[1]):
                    above += values[row, column] > bar
                room[pair] -= above


@kernel
def _keep_likeliest(
    values: Floats, rows: Integers, columns: Integers, likeliest: Floats, others: Integers
) -> None:
    """Insert entries into each row's list, largest first, and then by position."""
    for row in range(len(values)):
        for column in range(values.shape[1]):
            value, other, slot = values[row, column], columns[column], LIKELIEST
            if value < likeliest[row, LIKELIEST - 1] or other == rows[row]:
                continue
            while slot and (
                value > likeliest[row, slot - 1]
                or (value == likeliest[row, slot - 1] and other < others[row, slot - 1])
            ):
                slot -= 1
                if slot + 1 < LIKELIEST:
                    likeliest[row, slot + 1] = likeliest[row, slot]
                    others[row, slot + 1] = others[row, slot]
            if slot < LIKELIEST:
                likeliest[row, slot], others[row, slot] = value, other
