"""How the Browser draws the graph, in Okabe and Ito's colour-blind-safe palette.

A node takes each property from the last rule that matches one of its labels. The Browser makes up
a rule, and puts it last, for any label that has no colour or caption, so every label gets both.
"""

from html import escape

Rule = dict[str, str]

BLACK, WHITE, GREY, SLATE = "#000000", "#FFFFFF", "#D0D0D0", "#8A8F98"
ORANGE, SKY, GREEN, YELLOW = "#E69F00", "#56B4E9", "#009E73", "#F0E442"
BLUE, VERMILION, PURPLE = "#0072B2", "#D55E00", "#CC79A7"


def _program(color: str) -> Rule:
    return {"color": color, "caption": "{rank} {name}", "text-color-internal": BLACK}


def _node(color: str, text: str, caption: str, diameter: int, font: int = 14) -> Rule:
    return {
        "color": color,
        "border-color": SLATE,
        "text-color-internal": text,
        "caption": caption,
        "diameter": f"{diameter}px",
        "font-size": f"{font}px",
    }


def _link(color: str, width: int, caption: str = "") -> Rule:
    return {
        "color": color,
        "shaft-width": f"{width}px",
        "caption": caption,
        "font-size": "13px",
        "padding": "3px" if caption else "0px",
    }


STYLE: dict[str, Rule] = {
    # Wide enough for the name of a five-state program, which the Browser cannot wrap.
    "node.Program": _node(GREY, BLACK, "{rank} {name}", 136, 11),
    "node.Network": _program(GREY),
    "node.StructurallyBayesian": {**_program(GREY), "border-color": BLACK, "border-width": "7px"},
    "node.Good": _program(SKY),
    "node.Connector": _program(YELLOW),
    "node.Distinguishable": _program(ORANGE),
    "node.BehaviorallyBayesian": _program(GREEN),
    "node.Motif": _node(PURPLE, BLACK, "{name}", 90, 16),
    "node.Subgroup": _node(BLUE, WHITE, "subgroup {number}", 104, 18),
    "node.Subject": _node(BLACK, WHITE, "{name}", 110, 18),
    "node.Session": _node(WHITE, BLACK, "session", 64),
    "node.Match": _node(WHITE, BLACK, "match", 64),
    "node.Trajectory": _node(WHITE, BLACK, "trajectory", 90),
    "node.Fit": _node(WHITE, BLACK, "fit", 64),
    "node.Weight": _node(WHITE, BLACK, "{name}", 90, 11),
    "node.Tree": _node(WHITE, BLACK, "{name}", 90),
    "node.Mutation": _node(WHITE, BLACK, "{words}", 110, 11),
    "node.Atlas": _node(WHITE, BLACK, "atlas", 64),
    "relationship.MUTATES_TO": _link(SLATE, 2),
    "relationship.PERFORMANCE_PARENT": _link(BLACK, 4),
    "relationship.BEHAVIOR_PARENT": _link(BLUE, 4),
    "relationship.KEY_MUTATION": _link(VERMILION, 16, "key"),
    "relationship.TREE_PARENT": _link(GREEN, 4, "{tree}"),
    "relationship.EXPRESSES": _link(PURPLE, 3),
    "relationship.PREVALENT_IN": _link(PURPLE, 3),
    "relationship.IN_SUBGROUP": _link(SLATE, 3),
    "relationship.CONFUSED_WITH": _link(ORANGE, 1, "confused"),
    "relationship.SUPPORTS": _link(ORANGE, 4, "supports"),
    "relationship.OF": _link(SLATE, 3, "of"),
}

_MEANINGS = {
    "node.Good": "good: earns at least as much as WSLG",
    "node.Connector": "connector: not good, but an ancestor of a good program",
    "node.Distinguishable": "either of these, and easily told from the rest",
    "node.BehaviorallyBayesian": "either of these, and behaves like the ideal observer",
    "node.Program": "any other program",
    "node.StructurallyBayesian": "ring: built as a discretised ideal observer",
    "relationship.MUTATES_TO": "one mutation",
    "relationship.PERFORMANCE_PARENT": "to the parent by performance",
    "relationship.BEHAVIOR_PARENT": "to the parent by behaviour",
    "relationship.KEY_MUTATION": "the same, across a key mutation",
}


def legend() -> str:
    """Return the key to the colours, as HTML."""
    items = []
    for selector, meaning in _MEANINGS.items():
        rule, kind = STYLE[selector], selector.partition(".")[0]
        look = f"background: {rule['color']}"
        if "shaft-width" in rule:
            look += f"; height: calc({rule['shaft-width']} / 2 + 1px)"
        if "border-width" in rule:
            look += f"; border: 3px solid {rule['border-color']}"
        items.append(f'<li><span class="key-{kind}" style="{look}"></span>{escape(meaning)}</li>')
    return f'<ul class="atlas-legend">{"".join(items)}</ul>'
