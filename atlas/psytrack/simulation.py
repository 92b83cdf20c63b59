"""Choices drawn from the model itself, to see how well a fit recovers what made them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from atlas.errors import InputError
from atlas.psytrack.design import check_size, is_built_in, weight_names
from atlas.psytrack.result import Fit, Floats
from atlas.psytrack.settings import HYPERPARAMETERS, TIED, Free, Settings, whole_number
from atlas.trials import Trials

Values = float | Sequence[float] | Mapping[str, float]

DEFAULT_SIGMA = 2.0**-6
_OWN_COLUMNS = ("subject", "session", "trial", "choice", "reward", "answer")


@dataclass(frozen=True, eq=False)
class Simulation:
    """Simulated `trials`, with the true `weights` (trials × `names`) and hyperparameters."""

    trials: Trials
    names: tuple[str, ...]
    weights: Floats
    sigma: Floats
    sigma_day: Floats
    sigma_init: Floats

    def recovery(self, fit: Fit, level: float = 0.95) -> pl.DataFrame:
        """Set a fit of these trials against the truth, a row a weight.

        Returns
        -------
        polars.DataFrame
            ``weight, true_sigma, sigma, true_sigma_day, sigma_day``; the trajectory's root mean
            square error, ``rmse``; and ``coverage``, the share of trials on which the credible
            interval holds the true weight.
        """
        if fit.data_digest != self.trials.digest(names=False) or fit.names != self.names:
            raise InputError(
                f"Expected a fit of these trials with the weights {list(self.names)}, got {fit!r}; "
                "use fit(simulation.trials, simulation.names)."
            )
        lower, upper = fit.interval(level)
        return pl.DataFrame(
            {
                "weight": self.names,
                "true_sigma": self.sigma,
                "sigma": fit.sigma,
                "true_sigma_day": self.sigma_day,
                "sigma_day": fit.sigma_day,
                "rmse": np.sqrt(np.mean((fit.weights - self.weights) ** 2, axis=0)),
                "coverage": np.mean((lower <= self.weights) & (self.weights <= upper), axis=0),
            }
        )


def simulate(
    trials: int = 2000,
    weights: Iterable[str] | str = ("bias", "s1", "s2"),
    *,
    sigma: Values = DEFAULT_SIGMA,
    sigma_day: Values | None = None,
    sigma_init: Values = 1.0,
    sessions: int = 1,
    boundary: float | None = 4.0,
    missed: float = 0.0,
    seed: int = 0,
    realisation: int = 0,
    subject: str = "simulated",
) -> Simulation:
    """Draw random-walk weights, standard normal inputs, and choices from both.

    Parameters
    ----------
    trials, sessions
        How many trials, in how many sessions of equal length.
    weights
        Names. ``bias`` has the input 1, and any other becomes a column.
    sigma, sigma_day, sigma_init
        One number, a list or a mapping by name. `sigma_day` is `sigma` unless given.
    boundary
        The weights are reflected at plus and minus this, as in the paper; None lets them roam.
    missed
        The probability that a trial has no choice.
    seed, realisation
        `seed` decides the weights and inputs; each `realisation` draws other choices from them.
    subject
        The subject's name.

    Notes
    -----
    The column ``answer`` is the second side where the inputs other than ``bias`` sum to more than
    zero, and a choice of that side is rewarded.

    Examples
    --------
    >>> from atlas.psytrack.fitting import fit
    >>> truth = simulate(30_000, ["bias", "tone"], sigma=[2**-6, 2**-4])
    >>> found = truth.recovery(fit(truth.trials, truth.names))
    >>> found["sigma"].log(2).round().to_list()
    [-6.0, -4.0]
    """
    names = weight_names(weights)
    check_size(whole_number(trials, "trials", least=1), len(names))
    if whole_number(sessions, "sessions", least=1) > trials:
        raise InputError(f"Expected no more sessions than the {trials} trials, got {sessions}.")
    if not 0 <= missed < 1:
        raise InputError(f"Expected missed to be a probability below 1, got {missed!r}.")
    if boundary is not None and not 0 < boundary < np.inf:
        raise InputError(f"Expected a positive boundary or None, got {boundary!r}.")
    if taken := [n for n in names if n in _OWN_COLUMNS or (is_built_in(n) and n != "bias")]:
        raise InputError(f"Expected 'bias' or new column names, got {taken}; rename those weights.")
    sigmas = _sigmas(names, sigma, sigma_day, sigma_init)

    world = np.random.default_rng([whole_number(seed, "seed", least=0), 0])
    session = np.arange(trials) * sessions // trials + 1
    kinds = np.diff(session, prepend=-1)  # 0 within a session, 1 between two, 2 at the start
    walk = np.cumsum(world.standard_normal((trials, len(names))) * sigmas[kinds], axis=0)
    if boundary is not None:
        walk = np.abs((walk - boundary) % (4 * boundary) - 2 * boundary) - boundary
    is_bias = np.array(names) == "bias"
    inputs = np.where(is_bias, 1.0, world.standard_normal(walk.shape))
    answers = (inputs[:, ~is_bias].sum(axis=1) > 0).astype(np.int8)

    chooser = np.random.default_rng([seed, 1 + whole_number(realisation, "realisation", least=0)])
    second = chooser.logistic(size=trials) < (inputs * walk).sum(axis=1)
    choices = np.where(chooser.random(trials) < missed, np.nan, second)
    columns = {name: inputs[:, k] for k, name in enumerate(names) if name != "bias"}
    table = Trials.from_arrays(
        choices,
        choices == answers,
        sessions=session,
        subject=subject,
        columns={**columns, "answer": answers},
    )
    return Simulation(table, names, walk, *sigmas)


def _sigmas(names: tuple[str, ...], trial: Values, day: Values | None, first: Values) -> Floats:
    if isinstance(trial, Mapping):
        trial = {**dict.fromkeys(names, DEFAULT_SIGMA), **trial}
    if isinstance(first, Mapping):
        first = {**dict.fromkeys(names, 1.0), **first}
    settings = Settings.of(names, sigma=trial, sigma_day=day, sigma_init=first)
    rows = [getattr(settings, label) for label in HYPERPARAMETERS]
    if any(isinstance(value, Free) for row in rows for value in row):
        raise InputError("Expected numbers for a simulation's sigmas, got one to be optimised.")
    return np.array([[rows[0][k] if v == TIED else v for k, v in enumerate(row)] for row in rows])
