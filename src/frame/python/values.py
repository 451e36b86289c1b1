"""Revit's values as JSON, by the rules that pyRevit has for `result`. A saved button holds a copy of this file.

IronPython's own `json` is slow, and on 2.7 it fails on accents. So a value is *packed*: written as ASCII JSON with ' for
a quote and ` for a backslash, which leaves pyRevit's runner nothing to escape when it writes that text out again.
"""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

TEXT = type(b"".decode("ascii"))
LONG = type(2**64)
MAX_DEPTH = 200
NET_INTEGERS = ("Byte", "SByte", "Int16", "Int32", "Int64", "UInt16", "UInt32", "UInt64")
NET_FLOATS = ("Single", "Double", "Decimal")
NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
UNESCAPED = frozenset(map(chr, range(32, 127))) - frozenset('"\\')


def pack(value, problems=None):
    # type: (Any, list[str] | None) -> str
    """With `problems`, a value that cannot be read becomes null and is noted there. Without, it raises."""
    keys = {}  # type: dict[str, str]

    def key_text(key):
        # type: (Any) -> str
        if type(key) is TEXT:
            keys[key] = quoted(key) + ":"
            return keys[key]
        text = write(key, 0)
        return (text if text[0] == "'" else quoted(TEXT(key) if text[0] in "[{" else text)) + ":"

    def write(item, depth):
        # type: (Any, int) -> str
        scalar = SCALARS.get(type(item))
        if scalar:
            return scalar(item)
        if depth > MAX_DEPTH:
            raise ValueError("It holds itself, or is nested more than %d deep." % MAX_DEPTH)
        if isinstance(item, dict):
            return "{" + ",".join([(keys.get(k) or key_text(k)) + write(v, depth + 1) for k, v in item.items()]) + "}"
        if isinstance(item, (list, tuple)):
            return "[" + ",".join([write(each, depth + 1) for each in item]) + "]"
        try:
            simpler = convert(item)
        except Exception as error:
            if problems is None:
                raise
            problems.append("A %s could not be read, and is null: %s" % (type(item).__name__, error))
            return "null"
        return write(simpler, depth + 1)

    text = write(value, 0)
    odd = frozenset(text) - UNESCAPED
    return text.translate(dict([(ord(each), escaped(ord(each))) for each in odd])) if odd else text


def to_json(value, problems=None):
    # type: (Any, list[str] | None) -> str
    return pack(value, problems).replace("'", '"').replace("`", "\\")


def quoted(text):
    # type: (str) -> str
    return "'" + text.replace("`", "`u0060").replace("'", "`u0027") + "'"


def escaped(code):
    # type: (int) -> str
    if code > 0xFFFF:
        return escaped(0xD7C0 + (code >> 10)) + escaped(0xDC00 + (code & 0x3FF))
    return "`u%04x" % code


def float_text(number):
    # type: (float) -> str
    text = repr(number)
    return NOT_FINITE.get(text, text)


SCALARS = {
    TEXT: quoted,
    int: str,
    LONG: str,
    float: float_text,
    bool: {True: "true", False: "false"}.get,
    type(None): {None: "null"}.get,
}  # type: dict[type, Any]


def convert(value):
    # type: (Any) -> Any
    """One step towards what JSON has."""
    if isinstance(value, DB.ElementId):
        return id_value(value)
    kind = type(value)
    if kind.__name__ in NET_INTEGERS or isinstance(value, (int, LONG)):
        return LONG(value) + 0
    if isinstance(value, float) or (kind.__name__ in NET_FLOATS and "decimal" not in kind.__module__):
        return float(value) * 1.0
    if isinstance(value, TEXT):
        return "".join(list(value))
    if isinstance(value, (bytes, bytearray)):
        return attempt(lambda: value.decode("utf-8")) or value.decode("latin-1")
    if isinstance(value, DB.Element):
        return summary_of(value)
    if isinstance(value, DB.XYZ):
        return [value.X, value.Y, value.Z]
    if hasattr(value, "Keys") and hasattr(value, "Values"):
        return dict((TEXT(key), value[key]) for key in value.Keys)
    return list(value) if hasattr(value, "__iter__") else TEXT(value)


def id_value(element_id):
    # type: (Any) -> int
    """`Value` came with Revit 2024, and `IntegerValue` went with 2026."""
    return int(element_id.Value if hasattr(element_id, "Value") else element_id.IntegerValue)


def to_id(number):
    # type: (int | None) -> Any
    """From Revit 2026 a plain number fits several constructors, and before 2024 none takes an Int64."""
    if number is None:
        return DB.ElementId.InvalidElementId
    is_wide = hasattr(DB.ElementId.InvalidElementId, "Value")
    return DB.ElementId(__import__("System").Int64(number) if is_wide else int(number))


def summary_of(element):
    # type: (Any) -> dict[str, Any]
    kind = type(element).__name__
    return {"id": id_value(element.Id), "category": category_of(element), "name": name_of(element), "class": kind}


def category_of(element):
    # type: (Any) -> str | None
    return attempt(lambda: element.Category.Name)


def name_of(element):
    # type: (Any) -> str | None
    # IronPython cannot read `Name` on a type, which hides the getter.
    return attempt(lambda: element.Name) or attempt(lambda: DB.Element.Name.__get__(element))


def is_live_workshared(doc):
    # type: (Any) -> bool
    """There a rollback can report success and keep the change."""
    return doc is not None and doc.IsWorkshared and not doc.IsDetached


def attempt(read):
    # type: (Callable[[], Any]) -> Any
    try:
        return read()
    except Exception:
        return None
