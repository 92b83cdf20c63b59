"""A state diagram as SVG, which is how a notebook shows a program."""

from atlas.programs.diagram import FILLS, LETTERING, RADIUS, States, diagram_of
from atlas.programs.structure import ACTION, LOSS

_UNIT = 72
_CAPTION = 44
_LEAST_WIDTH = 250
_DASHED = ' stroke-dasharray="5 3"'


def diagram_svg(states: States, name: str) -> str:
    """Return a program's diagram, with a legend and its name, on white."""
    diagram = diagram_of(states)
    extent = (diagram.high - diagram.low) * _UNIT
    width, height = round(max(extent.real, _LEAST_WIDTH)), round(extent.imag) + _CAPTION
    corner = complex(diagram.low.real - (width - extent.real) / 2 / _UNIT, diagram.high.imag)

    def pixel(point: complex) -> complex:
        return ((point - corner) * _UNIT).conjugate()

    def listed(*points: complex) -> str:
        return " ".join(f"{at.real:.1f},{at.imag:.1f}" for at in map(pixel, points))

    parts = [f'<title>{name}</title><rect width="100%" height="100%" rx="6" fill="white"/>']
    for arrow in diagram.arrows:
        path = f"M{listed(arrow.curve[0])} C{listed(*arrow.curve[1:])}"
        parts.append(_line(path, dashed=arrow.outcome == LOSS))
        parts.append(f'<polygon points="{listed(*arrow.head)}"/>')
    for state, place in enumerate(diagram.places):
        parts.append(_state(pixel(place), RADIUS * _UNIT, states[state][ACTION], str(state)))
    left, level = width / 2 - 105, height - _CAPTION + 12
    parts += [_state(complex(left + 8 + 28 * at, level), 10, at, "AB"[at]) for at in (0, 1)]
    for start, word in ((left + 62, "win"), (left + 138, "loss")):
        parts.append(_line(f"M{start},{level} h30", dashed=word == "loss"))
        parts.append(_text(complex(start + 50, level), word))
    caption = name if 8 * len(name) < width else f"{len(states)} states"
    parts.append(_text(complex(width / 2, level + 21), caption))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%" fill="#222222" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _line(path: str, dashed: bool) -> str:
    return f'<path d="{path}" fill="none" stroke="#222222" stroke-width="1.5"{_DASHED * dashed}/>'


def _state(centre: complex, radius: float, action: int, label: str) -> str:
    where = f'cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{radius:g}"'
    style = f' fill="{LETTERING[action]}" font-size="{max(radius, 13):g}"'
    return f'<circle {where} fill="{FILLS[action]}"/>{_text(centre, label, style)}'


def _text(centre: complex, text: str, style: str = "") -> str:
    return f'<text x="{centre.real:.1f}" y="{centre.imag:.1f}" dy="0.35em"{style}>{text}</text>'
