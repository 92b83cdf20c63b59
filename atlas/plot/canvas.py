"""What every plot shares: new axes, legends, users' text, and saving."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from atlas.errors import InputError
from atlas.files import replacing
from atlas.limits import check_count

Look = dict[str, Any]
"""Keywords that style an artist."""

MAX_DPI = 1200
RASTERISED_FROM = 20_000
"""More marks than this become one image inside an SVG or PDF, which would otherwise be huge."""
# Without dates, the same plot gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}


def axes(ax: Axes | None, width: float, height: float) -> Axes:
    """Return the user's axes, or those of a new figure of so many inches."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(width, height), layout="constrained").add_subplot()
        ax.spines[["top", "right"]].set_visible(False)
    elif not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, got {type(ax).__name__}")
    return ax


def points(ax: Axes) -> tuple[float, float]:
    """Return the width and height of the room that the axes have, in points."""
    room = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return room.width * 72 / ax.figure.dpi, room.height * 72 / ax.figure.dpi


def plain(text: object) -> str:
    r"""Return a user's text so that it is drawn as it is spelt, never as mathematics.

    Examples
    --------
    >>> print(plain("$5 or $10"))
    \$5 or \$10
    """
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", str(text)).replace("$", r"\$")


def key(label: str, color: str, marker: str = "o", **style: Any) -> Line2D:
    """Return a legend's entry: a marker or, given a ``linestyle``, a line."""
    line = "linestyle" in style
    defaults: Look = {"marker": "" if line else marker, "linestyle": ""}
    return Line2D([], [], label=label, color=color, **(defaults | style))


def legend(ax: Axes, handles: Sequence[Artist] | None = None, **options: Any) -> None:
    """Add a legend to the right of the axes, where it hides nothing."""
    handles = ax.get_legend_handles_labels()[0] if handles is None else handles
    beside: Look = {
        "loc": "upper left",
        "bbox_to_anchor": (1.01, 1),
        "ncols": 1 + len(handles) // 26,
    }
    defaults: Look = {
        "frameon": False,
        "fontsize": "small",
        "alignment": "left",
        "borderaxespad": 0,
    }
    labels = [str(handle.get_label()) for handle in handles]
    ax.legend(handles, labels, **(defaults | beside | options))


def image_path(path: str | os.PathLike[str]) -> Path:
    """Return the path of a plot, if one can be written there."""
    path = Path(path)
    if path.suffix.lower() not in _METADATA:
        raise InputError(f"a plot's file must end in .png, .svg or .pdf, got {str(path)!r}")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"expected a file in a folder that exists, got {str(path)!r}")
    return path


def check_dpi(dpi: int) -> int:
    """Return a resolution, if it is within the limit."""
    return check_count("dpi", dpi, 30, MAX_DPI)


def save(ax: Axes | Figure, path: str | os.PathLike[str], *, dpi: int = 200) -> Path:
    """Write the whole figure to a PNG, SVG or PDF file, in place of any earlier one.

    The file appears only when it is complete. In SVG and PDF, text can still be edited.
    """
    path = image_path(path)
    kind, dpi = path.suffix.lower(), check_dpi(dpi)
    if not isinstance(ax, Axes | Figure):
        raise InputError(f"expected the axes that a plot returned, got {type(ax).__name__}")
    figure = ax.figure.figure
    editable: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "atlas", "pdf.fonttype": 42}
    with replacing(path) as draft, matplotlib.rc_context(editable):
        figure.savefig(
            draft, format=kind[1:], dpi=dpi, bbox_inches="tight", metadata=_METADATA[kind]
        )
    return path
