"""The part of the graph that a build makes. Whatever is not listed here is a user's.

A label alone does not make a node ours, since a user may well have an Atlas or a Mutation too.
"""

from collections.abc import Collection
from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of derived node: the property that names it, and what it always or sometimes has."""

    label: str
    key: str | None
    always: str
    sometimes: str = ""
    classes: str = ""

    @property
    def labels(self) -> set[str]:
        """Every label that a build may give it."""
        return {self.label, *self.classes.split()}

    @property
    def properties(self) -> set[str]:
        """Every property that a build may give it."""
        return {*self.always.split(), *self.sometimes.split()}


NODES = (
    Kind(
        "Program",
        "name",
        "name rank size",
        "reward wiring_length distinguishability bayesian_distinguishability",
        "Good Network Connector Distinguishable StructurallyBayesian BehaviorallyBayesian",
    ),
    Kind("Motif", "name", "name bayesian", "group specificity"),
    Kind("Subgroup", "number", "number programs"),
    Kind("Mutation", "code", "code words"),
    Kind("Atlas", None, "format max_states", "hazard p_low p_high evaluation programs_by_size"),
)

# For each type of relationship: the properties that it always has, and those inside the network.
RELATIONSHIPS: dict[str, tuple[list[str], list[str]]] = {
    "MUTATES_TO": (["mutation", "reversal"], ["similarity"]),
    "PERFORMANCE_PARENT": ([], []),
    "BEHAVIOR_PARENT": (["similarity", "key"], []),
    "KEY_MUTATION": (["similarity"], []),
    "EXPRESSES": (["share"], []),
    "CONFUSED_WITH": (["probability"], []),
    "IN_SUBGROUP": ([], []),
    "PREVALENT_IN": (["prevalence"], []),
}

# A build gives these labels, types and properties only inside the network. Elsewhere they are a
# user's, who may have carried a measure further.
INSIDE_LABELS = {"Connector", "Distinguishable", "BehaviorallyBayesian"}
INSIDE_TYPES = {"BEHAVIOR_PARENT", "KEY_MUTATION", "CONFUSED_WITH", "IN_SUBGROUP"}

# These repeat, for the programs that an atlas has, what a stored result holds in its own lists.
# For each type: the label of the result, and the relationship's properties.
ECHOES = {
    "SUPPORTS": ("Match", {"log_likelihood", "lapse", "posterior"}),
    "VISITS": ("Trajectory", {"sessions"}),
}

SCHEMA_PREFIX = "atlas_"


def kind_of(labels: Collection[str], keys: Collection[str]) -> Kind | None:
    """Return the kind of derived node that has these labels and properties, if any does."""
    return next(
        (kind for kind in NODES if kind.label in labels and set(kind.always.split()) <= set(keys)),
        None,
    )


def derived_keys(name: str, inside: bool) -> list[str] | None:
    """Return the properties of a derived relationship, or None if a build makes none there."""
    if name not in RELATIONSHIPS or (name in INSIDE_TYPES and not inside):
        return None
    always, sometimes = RELATIONSHIPS[name]
    return always + sometimes if inside else always
