"""psytrack 2.0.2 on the same trials and inputs; the benchmarks use this too."""

import warnings

import numpy as np
import psytrack
from psytrack.getMAP import getMAP
from psytrack.helper.invBlkTriDiag import getCredibleInterval

from atlas.psytrack.design import design_matrix

RAT_WEIGHTS = ["bias", "s1", "s2", "h", "c"]


def dataset(trials, weights):
    """One input of several columns, so that the peer keeps the order of the weights."""
    data = {
        "y": trials.choices.astype(int) + 1,
        "inputs": {"all": design_matrix(trials, weights)},
        "dayLength": np.diff(np.flatnonzero(trials.session_starts), append=len(trials)),
    }
    return data, {"all": len(weights)}


def at_fixed(trials, weights, **hyper):
    """Return the peer's evidence, weights and standard deviations."""
    data, counts = dataset(trials, weights)
    mode, hessian, evidence, _ = getMAP(data, hyper, counts)
    return evidence, mode.T, getCredibleInterval(hessian).T


def optimised(trials, weights, start=2**-4, hess_calc="weights"):
    """Return what `hyperOpt` does, with sigma and, given several sessions, sigDay free."""
    data, counts = dataset(trials, weights)
    free = ["sigma", "sigDay"] if len(trials.sessions) > 1 else ["sigma"]
    hyper = {"sigInit": 16.0} | {name: np.full(len(weights), float(start)) for name in free}
    with warnings.catch_warnings(action="ignore"):
        return psytrack.hyperOpt(data, hyper, counts, free, hess_calc=hess_calc)
