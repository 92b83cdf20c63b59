"""Every value that Neo4j can hold in a property, as JSON and back, exactly.

Booleans, integers, finite floats, text and lists are themselves. Any other value is an object
whose ``type`` says what it is.
"""

import base64
import math
from datetime import UTC
from typing import Any

import pytz
from neo4j import spatial, time

_TEMPORAL: dict[str, Any] = {"date": time.Date, "time": time.Time, "datetime": time.DateTime}
_POINTS = {
    4326: spatial.WGS84Point,
    4979: spatial.WGS84Point,
    7203: spatial.CartesianPoint,
    9157: spatial.CartesianPoint,
}


def encode(value: Any) -> Any:
    """Return a property's value as JSON."""
    if isinstance(value, float):
        return value if math.isfinite(value) else {"type": "float", "value": repr(value)}
    if isinstance(value, str | int):
        return value
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, bytes | bytearray):
        return {"type": "bytes", "value": base64.b64encode(value).decode()}
    if isinstance(value, spatial.Point):
        return {"type": "point", "value": list(value), "srid": value.srid}
    if isinstance(value, time.Duration):
        parts = ("months", "days", "seconds", "nanoseconds")
        return {"type": "duration", "value": {part: getattr(value, part) for part in parts}}
    tagged = {"type": type(value).__name__.lower(), "value": value.iso_format()}
    zone = getattr(getattr(value, "tzinfo", None), "zone", None)
    # The driver calls an offset of zero UTC, but to Cypher a named zone is another value.
    named = isinstance(value, time.DateTime) and zone not in (None, "UTC")
    return {**tagged, "zone": zone} if named else tagged


def decode(value: Any) -> Any:
    """Return what `encode` was given.

    Examples
    --------
    >>> decode(encode([1.5, float("inf")])), decode(encode(b"abc"))
    ([1.5, inf], b'abc')
    """
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    match value["type"]:
        case "float":
            return float(value["value"])
        case "bytes":
            return base64.b64decode(value["value"], validate=True)
        case "point":
            return _POINTS[value["srid"]](value["value"])
        case "duration":
            return time.Duration(**value["value"])
    moment = _TEMPORAL[value["type"]].from_iso_format(value["value"])
    if "zone" in value:
        return moment.as_timezone(pytz.timezone(value["zone"]))
    return moment.replace(tzinfo=UTC) if getattr(moment, "tzinfo", None) is pytz.UTC else moment
