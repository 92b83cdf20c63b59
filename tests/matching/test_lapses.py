import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.matching.ceiling import ceiling
from atlas.matching.decisions import START, count_scored, read_letters
from atlas.matching.filter import log_likelihoods, probabilities
from atlas.matching.grammar import compress
from atlas.matching.lapses import DOUBT, TOLERANCE, Goal, fit_lapses
from atlas.matching.models import landing_of
from atlas.matching.peak import MIN_LAPSE
from atlas.matching.search import space
from atlas.matching.sweep import sweep
from atlas.programs.codes import sizes_of, tables_of
from tests.matching.players import SUBJECTS, best_fit

DENSE = np.concatenate([np.geomspace(MIN_LAPSE, 0.02, 12), np.linspace(0.03, 1, 98)])
ROUNDING = 1e-3


def curves(codes, letters, landing):
    grammar = compress(letters)
    return np.stack([sweep(codes, np.full(len(codes), one), grammar, landing) for one in DENSE])


@given(
    st.lists(st.integers(0, START), min_size=1, max_size=60),
    st.integers(0, 268_535),
    st.sampled_from(["plain", "habit"]),
    st.lists(st.sampled_from(DENSE.tolist()), min_size=2, max_size=2, unique=True),
)
def test_no_lapse_passes_the_ceiling(history, place, model, ends):
    letters, lapses = np.array([START, 0, *history], np.uint8), np.linspace(*sorted(ends), 50)
    landing, codes = landing_of(model, letters), space(5)[0][[place] * len(lapses)]
    values = log_likelihoods(codes, lapses, letters, landing)
    scale, trials = 1 - landing.min() / sizes_of(codes)[0], count_scored(letters)
    for at_low in (values[0], -np.inf):
        most, where = ceiling(lapses[0], at_low, lapses[-1], values[-1], scale, trials)
        assert values.max() <= most + 1e-9
        assert lapses[0] - 1e-12 <= where <= lapses[-1] + 1e-12


def test_the_ceiling_is_reached_when_the_number_of_lapses_is_certain():
    def value(lapse):
        return 30 * np.log(0.75 * lapse) + 70 * np.log(1 - 0.75 * lapse)

    assert ceiling(0.1, value(0.1), 0.9, value(0.9), 0.75, 100) == pytest.approx((value(0.4), 0.4))


@pytest.mark.parametrize("model", ["plain", "habit"])
@pytest.mark.parametrize("subject", SUBJECTS)
def test_each_lapse_is_the_best(subject, model):
    letters = read_letters(SUBJECTS[subject]())
    landing, codes = landing_of(model, letters), space(3)[0][5:]
    _, values = fit_lapses(codes, letters, landing)
    expected = [
        best_fit(lambda lapse, t=table: np.log(probabilities(t, lapse, letters, landing)).sum())
        for table in tables_of(codes, 3)
    ]
    assert values == pytest.approx(expected, abs=0.006)


def test_the_higher_of_two_peaks_is_found():
    letters = read_letters(SUBJECTS["coin"]().head(60))
    landing, codes = landing_of("plain", letters), space(5)[0][::20]
    dense = curves(codes, letters, landing)
    rising = np.diff(dense, axis=0) > 0
    two_peaks = (~rising[:-1] & rising[1:]).any(axis=0)
    assert two_peaks.sum() > 100
    values = fit_lapses(codes, letters, landing)[1]
    assert (values >= dense.max(axis=0) - TOLERANCE - ROUNDING).all()


@pytest.mark.parametrize("model", ["plain", "habit"])
@pytest.mark.parametrize("subject", SUBJECTS)
def test_only_programs_under_the_floor_are_dropped(subject, model):
    letters = read_letters(SUBJECTS[subject]())
    landing, codes = landing_of(model, letters), space(5)[0][::200]
    highest = curves(codes, letters, landing).max(axis=0)
    floor, certain = np.quantile(highest, [0.5, 0.9])
    values = fit_lapses(codes, letters, landing, lambda _: Goal(floor, certain))[1]
    missed = highest - values - TOLERANCE - ROUNDING
    assert (missed[highest > certain + ROUNDING] <= 0).all()
    assert (missed[highest > floor + ROUNDING] <= DOUBT).all()
