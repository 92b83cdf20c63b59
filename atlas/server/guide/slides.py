"""Make the guide from ``slides.html``, with a form in place of each ``<draw query="...">``.

A form has a box for each parameter in its query's ``:param`` line. The Browser draws nothing for
a ``:param`` and a query run together, so each value is written into the query as a literal.
"""

import html
import re
from pathlib import Path

from atlas.queries import cypher
from atlas.server.guide.style import legend

FOLDER = Path(__file__).parent
# What a box holds, if not a count. `atlas.js` turns each kind into a literal.
_KINDS = {"program": "program", "other": "program", "motif": "text", "subject": "text"}


def guide() -> str:
    """Return the guide's page."""
    page = (FOLDER / "slides.html").read_text(encoding="utf-8").replace("<legend/>", legend())
    return re.sub(r'<draw query="(\w+)"/>', lambda found: _form(found[1]), page)


def examples(query: str) -> dict[str, str]:
    """Return each parameter of a query, with the literal that its header gives as an example.

    >>> examples("draw_neighbors")
    {'program': "'A10-B01'", 'limit': '9'}
    """
    return dict(re.findall(r"(\w+): ([^,}]+)", cypher(query).split("// :param ")[1].split("\n")[0]))


def body(query: str) -> str:
    """Return a query under a one-line title, which the Browser shows above its picture."""
    title = query.removeprefix("draw_").replace("_", " ").capitalize()
    return f"// {title}\n" + re.sub(r"(?m)^//.*\n", "", cypher(query)).strip()


def _form(query: str) -> str:
    values = examples(query)
    boxes = "".join(_box(name, literal) for name, literal in values.items())
    # The Browser strips from a guide whatever looks like an attribute `on...=`, even in text.
    text = html.escape(body(query)).replace("=", "&#61;")
    text = re.sub(
        r"\$(\w+)",
        lambda found: f'<span data-name="{found[1]}">{html.escape(values[found[1]])}</span>',
        text,
    )
    return (
        f'<form class="atlas-draw">{boxes}<button>Draw</button><details>'
        f"<summary>queries/{query}.cypher</summary>"
        f'<pre class="code runnable">{text}</pre></details></form>'
    )


def _box(name: str, literal: str) -> str:
    kind = _KINDS.get(name, "count")
    value = "" if literal == "null" else html.escape(literal.strip("'"))
    rules = {
        "count": 'type="number" min="1" max="300" required',
        "program": "required",
        "text": 'placeholder="any"',
    }
    return (
        f'<label>{name}<input name="{name}" data-kind="{kind}" value="{value}" '
        f'spellcheck="false" {rules[kind]}></label>'
    )
