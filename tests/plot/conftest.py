import matplotlib
import numpy as np
import polars as pl
import pytest

import atlas

matplotlib.use("agg")

AWKWARD = r"$m_1$ \frac & <b>"


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    from matplotlib import pyplot

    pyplot.close("all")


@pytest.fixture(scope="session")
def trials():
    """Three sessions of a program, with a stimulus, from a subject with an awkward name."""
    played = atlas.Program.parse("A10-A20-B12").simulate(600, lapse=0.1)
    tone = np.random.default_rng(0).integers(-2, 3, 600)
    frame = played.select("choice", "reward", answer="better").with_columns(
        subject=pl.lit(AWKWARD), session=np.repeat([1, 2, 3], [100, 200, 300]), tone=tone
    )
    return atlas.Trials.from_frame(frame.with_columns(_drone=pl.col("tone").abs()))


def labels(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def line(ax, label):
    (found,) = [one for one in ax.lines if one.get_label().startswith(label)]
    return found


def svg_texts(path):
    from xml.etree import ElementTree

    found = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()) for text in found]
