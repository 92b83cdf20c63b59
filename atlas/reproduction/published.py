"""What Ma and Hermundstad (2024) report, and the known reasons why our figures can differ."""

from typing import Any, NamedTuple


class Figure(NamedTuple):
    """A published figure (None if the paper gives none), and why each comparison may differ."""

    name: str
    paper: Any = None
    binned_differs: str = "unexplained"
    exact_differs: str = "follows from the different set of good programs"


_BINS = "binned rewards are approximate"
_LIST = "the paper's structurally Bayesian list depends on rounding in its authors' code"
_SEED = "Louvain clustering depends on its seed"

FIGURES = (
    Figure("programs of 2, 3, 4, 5 states", [5, 124, 4979, 263428], exact_differs="unexplained"),
    Figure("programs of 6 states", '"difficult"'),
    Figure("good programs of 6 states"),
    Figure("edges", exact_differs="unexplained"),
    Figure("WSLG reward", exact_differs=_BINS),
    Figure("best reward at 3, 4, 5 states", exact_differs=_BINS),
    Figure("best reward at 6 states"),
    Figure("ideal observer's reward"),
    Figure("good", 4230, exact_differs=f"{_BINS}, which moves programs across WSLG's reward"),
    Figure("connectors", 262),
    Figure("connectors not above chance", 27),
    Figure("network", 4492),
    Figure("key mutations", 28, "the paper leaves out the one that makes A10-B00 (rank 1)"),
    Figure("distinguishability threshold", 0.0156),
    Figure("distinguishable"),
    Figure("distinguishable and not Bayesian", 561, _LIST),
    Figure("subgroups", 9, _SEED, _SEED),
    Figure("structurally Bayesian"),
    Figure("structurally Bayesian, in the network", 65, _LIST),
    Figure("structurally Bayesian, good", 58, _LIST),
    Figure("motifs of distinguishable non-Bayesian programs", 188),
    Figure("Bayesian motifs", 22),
    Figure("motifs in the network", 292),
    Figure("motifs of A10-B20-B02", "W lw Lll Wlw LWll LlWl Lllwl"),
    Figure("evolutionary search", '"a large majority"'),
)
