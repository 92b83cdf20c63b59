"""A hash of what trials say, whatever format, column order or number type they came in.

Stored fits are matched to their data by this hash, so its definition must never change.
"""

import hashlib
import json

import numpy as np
import polars as pl

from atlas.trials.cells import is_blank


def digest(frame: pl.DataFrame) -> str:
    """Return the SHA-256 of the columns that hold anything, in order of name."""
    hasher = hashlib.sha256()
    for name in sorted(frame.columns):
        cells = frame[name]
        if cells.dtype == pl.String:
            if name not in ("subject", "session"):  # "NA" and a blank say the same
                cells = cells.set(is_blank(cells), None)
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


def result_id(kind: str, subject: str, data_digest: str, settings: str) -> str:
    """Return the id of a result of some kind, such as ``Fit``: the same request has the same id."""
    request = json.dumps([kind, subject, data_digest, settings])
    return hashlib.sha256(request.encode()).hexdigest()[:16]
