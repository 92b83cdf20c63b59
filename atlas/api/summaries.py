"""What the server says about a user's query, besides its rows."""

from collections.abc import Iterator
from typing import Any

from neo4j import ResultSummary

from atlas.queries.runner import Rows

_CHANGES = [
    *("nodes_created", "nodes_deleted", "relationships_created", "relationships_deleted"),
    *("properties_set", "labels_added", "labels_removed"),
]
# GQL's codes for a label, a relationship type and a property that do not exist.
_UNKNOWN = ("01N50", "01N51", "01N52")


def unknown_names(summary: ResultSummary) -> list[str]:
    """Return a sentence for each label, type or property that the graph has never had."""
    statuses = (one for one in summary.gql_status_objects if one.gql_status in _UNKNOWN)
    return list(dict.fromkeys(one.status_description.partition(". ")[2] for one in statuses))


def rows_to_show(rows: Rows, summary: ResultSummary) -> Rows:
    """Return the plan if one was asked for, or the counts of a change that returns nothing."""
    if plan := summary.profile or summary.plan:
        columns = ["operator", "details", "estimated_rows", "rows", "db_hits"]
        return Rows(columns, list(_operators(plan, 0)))
    if not rows.columns and summary.query_type == "w":
        return Rows(_CHANGES, [[getattr(summary.counters, name) for name in _CHANGES]])
    return rows


def _operators(plan: dict[str, Any], indent: int) -> Iterator[list[Any]]:
    name, about = "  " * indent + plan["operatorType"].partition("@")[0], plan["args"]
    estimate = round(about.get("EstimatedRows", 0))
    details = " ".join(about.get("Details", "").split())
    yield [name, details, estimate, plan.get("rows"), plan.get("dbHits")]
    for branch, child in reversed(list(enumerate(plan.get("children", ())))):
        yield from _operators(child, indent + branch)
