"""Distinguishability and motifs of any programs, inside the network or outside it."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from atlas.behavior.ensemble import Ensemble, as_codes, distinguish
from atlas.behavior.motifs import find_motifs, motif_names
from atlas.behavior.sequences import BATCH, sequences_of
from atlas.behavior.words import LONGEST
from atlas.jit import in_chunks
from atlas.programs.reward import Floats


@dataclass(frozen=True)
class Measures:
    """What `measure` finds, in the order of the programs given.

    Attributes
    ----------
    distinguishability, bayesian_distinguishability
        One value a program, from 0 to 1.
    motifs
        A row for each motif that a program expresses, in the order chosen: the program's
        ``position``, the ``motif`` and its ``share``.
    """

    distinguishability: Floats
    bayesian_distinguishability: Floats
    motifs: pl.DataFrame


def measure(ensemble: Ensemble, codes: ArrayLike) -> Measures:
    """Measure programs of up to eight states, on all cores and mostly outside the GIL.

    A program that is not in the network is measured against the network plus itself.

    Examples
    --------
    >>> from atlas.behavior.ensemble import ensemble_of
    >>> from atlas.programs.codes import codes_of
    >>> from atlas.task import Task
    >>> ensemble = ensemble_of(Task(), codes_of(["A10-B01"]))
    >>> measure(ensemble, codes_of(["A01-B10"])).motifs["motif"].to_list()
    ['L', 'w']
    """
    programs = as_codes(codes)
    outside = ~np.isin(programs, ensemble.codes)

    def work(part: slice) -> tuple[NDArray[np.generic], ...]:
        sequences = sequences_of(programs[part], ensemble.task, LONGEST)
        overall, bayesian, weights = distinguish(ensemble, sequences, outside[part])
        positions, motifs, shares = find_motifs(sequences, weights)
        return overall, bayesian, positions + part.start, motifs, shares

    overall, bayesian, positions, motifs, shares = (
        np.concatenate(column)
        for column in zip(*in_chunks(work, len(programs), BATCH), strict=True)
    )
    frame = pl.DataFrame({"position": positions, "motif": motif_names(motifs), "share": shares})
    return Measures(overall, bayesian, frame)
