"""Trial tables: what labs have on disk, read into one form that the fitters share."""

from atlas.trials.read import read_trials
from atlas.trials.trials import Trials

__all__ = ["Trials", "read_trials"]
