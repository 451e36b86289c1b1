"""What is read of an element, to be compared later.

A reading is (exact value, value as displayed, whether a script can set it). A snapshot maps keys to readings: a
parameter's key is its id, and any other is `TYPE`, `PLACE` or the name of a property.
"""

from operator import attrgetter

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .values import LONG, TEXT, attempt, id_value, name_of

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

TYPE, PLACE = "type", "place"
UNKNOWN = ({}, None, False)  # type: tuple[Any, Any, bool]
EMPTY = (None, None, False)
TOLERANCE = 1e-9
STRING = DB.StorageType.String
# The first four only repeat the type, and borrowing an element changes the last.
SKIPPED = ("ELEM_TYPE_PARAM", "ELEM_FAMILY_PARAM", "ELEM_FAMILY_AND_TYPE_PARAM", "SYMBOL_ID_PARAM", "EDITED_BY")
FLIPS = ("FacingFlipped", "HandFlipped", "Flipped")
# `id_value` without its test, for the loops that run for each of 50,000 edits.
raw_id = attrgetter("Value" if hasattr(DB.ElementId.InvalidElementId, "Value") else "IntegerValue")


def read_parameter(parameter):
    # type: (Any) -> tuple[Any, Any, bool]
    storage = parameter.StorageType
    if storage == STRING:
        return (parameter.AsString() or None, None, not parameter.IsReadOnly)
    if not parameter.HasValue:
        return (None, None, not parameter.IsReadOnly)
    if storage == DB.StorageType.Double:
        exact = parameter.AsDouble()
    elif storage == DB.StorageType.Integer:
        exact = parameter.AsInteger()
    else:
        exact = number_or_none(parameter.AsElementId())
    return (exact, parameter.AsValueString(), not parameter.IsReadOnly)


def read_other(element, key):
    # type: (Any, str) -> tuple[Any, Any, bool]
    try:
        if key == TYPE:
            type_id = element.GetTypeId()
            return (number_or_none(type_id), type_name(element.Document.GetElement(type_id)), True)
        if key == PLACE:
            return (place_of(element), None, True)
        value = name_of(element) if key == "Name" else getattr(element, key)
        if isinstance(value, DB.ElementId):
            return (number_or_none(value), name_of(element.Document.GetElement(value)), True)
        if isinstance(value, bool):
            return (value, "Yes" if value else "No", True)
        return (value if value != "" else None, None, True) if type(value) in (TEXT, int, LONG, float) else UNKNOWN
    except Exception:
        return UNKNOWN


def snapshot(element, names):
    # type: (Any, dict[Any, str | None]) -> dict[Any, Any]
    """`names` learns what each parameter is called."""
    readings = dict([(key, read_other(element, key)) for key in other_keys(element)])  # type: dict[Any, Any]
    for parameter in element.Parameters:
        key = id_value(parameter.Id)
        try:
            if key not in names:
                learn_name(names, key, parameter)
            if names[key] is not None:
                readings[key] = read_parameter(parameter)
        except Exception:
            readings[key] = UNKNOWN
    return readings


def learn_name(names, key, parameter):
    # type: (dict[Any, str | None], int, Any) -> None
    definition = parameter.Definition
    names[key] = None if attempt(lambda: str(definition.BuiltInParameter)) in SKIPPED else definition.Name


def find_parameter(element, key, name):
    # type: (Any, Any, Any) -> Any
    """Names repeat and are translated, so the id decides. Some built-in parameters are in neither list."""
    for listed in (lambda: element.GetParameters(name), lambda: element.Parameters):
        for parameter in listed():
            if id_value(parameter.Id) == key:
                return parameter
    return attempt(lambda: element.get_Parameter(__import__("System").Enum.ToObject(DB.BuiltInParameter, key)))


def other_keys(element):
    # type: (Any) -> tuple[str, ...]
    if isinstance(element, DB.FamilyInstance):
        return (TYPE, PLACE, "Pinned") + FLIPS[:2]
    if isinstance(element, DB.HostObject):
        return (TYPE, PLACE, "Pinned") + FLIPS[2:]
    # Those above are called as their type is, and a room's `Name` is made of two parameters.
    return (TYPE, PLACE, "Pinned") if isinstance(element, DB.SpatialElement) else (TYPE, PLACE, "Pinned", "Name")


def place_of(element):
    # type: (Any) -> list[Any] | None
    """In feet and radians: ["point", x, y, z, rotation], ["line", start, end] or ["curve", start, end, middle]."""
    location = element.Location
    if isinstance(location, DB.LocationPoint):
        turn = attempt(lambda: location.Rotation) if isinstance(element, DB.FamilyInstance) else None
        return ["point"] + coordinates(location.Point) + [turn or 0.0]
    if not isinstance(location, DB.LocationCurve):
        return None
    curve = location.Curve
    ends = coordinates(curve.GetEndPoint(0)) + coordinates(curve.GetEndPoint(1))
    return ["line"] + ends if isinstance(curve, DB.Line) else ["curve"] + ends + coordinates(curve.Evaluate(0.5, True))


def shift_between(one, other):
    # type: (list[Any], list[Any]) -> list[float] | None
    """The move that takes one place to the other, whatever a point's rotation. None if no move does."""
    shift = [float(other[at]) - one[at] for at in (1, 2, 3)]
    moved = [each + shift[at % 3] for at, each in enumerate(one[1:])]
    return shift if one[0] == other[0] and (one[0] == "point" or is_same(moved, other[1:])) else None


def coordinates(point):
    # type: (Any) -> list[Any]
    return [point.X, point.Y, point.Z]


def is_same(one, other):
    # type: (Any, Any) -> bool
    if one == other:
        return True
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all([is_same(a, b) for a, b in zip(one, other)])
    if isinstance(one, float) or isinstance(other, float):
        return isinstance(one, (float, int)) and isinstance(other, (float, int)) and abs(one - other) < TOLERANCE
    return False


def number_or_none(element_id):
    # type: (Any) -> int | None
    number = id_value(element_id)
    return None if number == -1 else number


def type_name(element_type):
    # type: (Any) -> str | None
    if element_type is None:
        return None
    family, name = attempt(lambda: element_type.FamilyName), name_of(element_type)
    return "%s: %s" % (family, name) if family and family != name else name
