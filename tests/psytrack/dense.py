"""The model written out as one dense matrix: slow and obvious."""

import numpy as np
from scipy.special import expit, log_expit

from atlas.psytrack.laplace import Observations


def random_case(seed, trials, width):
    generator = np.random.default_rng(seed)
    inputs = generator.normal(size=(trials, width))
    choices = generator.choice([0, 1, -1], trials, p=[0.3, 0.6, 0.1]).astype(np.int8)
    data = Observations.of(inputs, choices, generator.random(trials) < 0.2)
    variances = 4.0 ** generator.uniform([[-6], [-3], [-1]], [[0], [1], [4]], (3, width))
    return data, variances


def laplace(data, variances):
    """Return the evidence, the mode and its standard deviations.

    The unknowns are the steps divided by their sigmas, so a zero variance is allowed.
    """
    trials, width = data.inputs.shape
    walk = np.kron(np.tri(trials), np.eye(width)) * np.sqrt(variances[data.kinds]).ravel()
    design = np.einsum("tk,tkn->tn", data.inputs, walk.reshape(trials, width, -1))
    design, signs = design[data.signs != 0], data.signs[data.signs != 0]

    def joint(steps):
        return log_expit(signs * (design @ steps)).sum() - steps @ steps / 2

    steps = np.zeros(trials * width)
    for _ in range(60):
        wrong = expit(-signs * (design @ steps))
        hessian = np.eye(len(steps)) + design.T * (wrong * (1 - wrong)) @ design
        move = np.linalg.solve(hessian, design.T @ (signs * wrong) - steps)
        if np.abs(move).max() < 1e-13:
            break
        while joint(steps + move) < joint(steps) - 1e-9:
            move /= 2
        steps += move
    std = np.sqrt(np.diag(walk @ np.linalg.solve(hessian, walk.T)))
    evidence = joint(steps) - np.linalg.slogdet(hessian)[1] / 2
    return evidence, (walk @ steps).reshape(trials, width), std.reshape(trials, width)
