"""A hash of what trials say, whatever format, column order or number type they came in.

Stored fits are matched to their data by this hash, so its definition must never change.
"""

import hashlib
import json

import numpy as np
import polars as pl


def digest(frame: pl.DataFrame) -> str:
    """Return the SHA-256 of the columns that hold anything, in order of name."""
    hasher = hashlib.sha256()
    for name in sorted(frame.columns):
        cells = frame[name]
        if cells.dtype == pl.String:
            runs = cells.rle().struct.unnest()
            content = json.dumps([runs["len"].to_list(), runs["value"].to_list()]).encode()
            empty = cells.null_count() == len(cells)
        else:
            values = cells.cast(pl.Float64).to_numpy()
            blank = np.isnan(values)
            # Adding zero turns -0.0 into 0.0; blanks go by a mask, as NaN has many bit patterns.
            content = (np.where(blank, 0, values) + 0.0).astype("<f8").tobytes() + blank.tobytes()
            empty = bool(blank.all())
        if not empty:
            hasher.update(json.dumps([name, cells.dtype == pl.String, len(content)]).encode())
            hasher.update(content)
    return hasher.hexdigest()
