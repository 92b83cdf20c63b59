"""Many programs predicting together.

The posterior soon settles on one program, so averaging over it gains little. But an animal
remembers more than five states hold, and different programs keep different parts of that. The
ensemble is a logistic regression on the log odds that each of many programs gives, beside the
habits that no program can express: a side bias and running averages of the choices. Its members
are spread over the ranking, thickly at the top, because the leaders all say much the same.
"""

import numpy as np

from atlas.matching.decisions import Floats, Letters
from atlas.matching.filter import predictions
from atlas.matching.models import EVEN
from atlas.matching.regression import log_odds
from atlas.programs.codes import Codes

MEMBERS = 200
LAPSE = 0.3


def members_of(codes: Codes, values: Floats) -> Codes:
    """Return up to `MEMBERS` programs, evenly spaced in the logarithm of their rank by value."""
    ranks = np.unique(np.geomspace(1, len(codes), MEMBERS).astype(int)) - 1
    return np.asarray(codes[np.argsort(-values, kind="stable")[ranks]])


def member_inputs(members: Codes, letters: Letters) -> Floats:
    """Return the log odds that each member gave each decision, as decisions × members."""
    return log_odds(predictions(members, np.full(len(members), LAPSE), letters, EVEN)).T
