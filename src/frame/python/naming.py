"""What a person knows an element by."""

import math

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .readings import is_same, raw_id, shift_between, type_name
from .values import TEXT, attempt, category_of, id_value, name_of

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


class Namer(object):
    """Elements of one type on one level share a *kind*, which is read once: [category, type, level, is a type]."""

    def __init__(self, doc, kinds):
        # type: (Any, list[list[Any]]) -> None
        self.doc, self.kinds = doc, kinds
        self.known = {}  # type: dict[Any, tuple[int, Any, Any, Any]]

    def identify(self, element):
        # type: (Any) -> tuple[Any, Any, Any, Any] | None
        """Its unique id, the index of its kind, its mark and its name."""
        try:
            type_number = int(raw_id(element.GetTypeId()))
            key = (
                type_number if type_number > 0 else (type(element), category_of(element)),
                int(raw_id(element.LevelId)),
            )
            kind, mark_id, name, read_name = self.known.get(key) or self._learn(key, element)
            mark = element.get_Parameter(mark_id)
            return (
                element.UniqueId,
                kind,
                None if mark is None else mark.AsString(),
                read_name(element) if read_name else name,
            )
        except Exception:
            return None

    def _learn(self, key, element):
        # type: (Any, Any) -> tuple[int, Any, Any, Any]
        is_type = isinstance(element, DB.ElementType)
        of_type = type_name(element if is_type else self.doc.GetElement(element.GetTypeId()))
        category, level = category_of(element), name_of(self.doc.GetElement(element.LevelId))
        self.kinds.append([category, of_type or (None if category else type(element).__name__), level, is_type])
        mark, name, read_name = "ALL_MODEL_TYPE_MARK" if is_type else "ALL_MODEL_MARK", None, name_of
        if isinstance(element, (DB.FamilyInstance, DB.HostObject)):
            # Called as their type is.
            name, read_name = name_of(element), None
        elif isinstance(element, DB.SpatialElement):
            mark, read_name = "ROOM_NUMBER", room_name
        elif isinstance(element, DB.ViewSheet):
            mark = "SHEET_NUMBER"
        self.known[key] = (len(self.kinds) - 1, getattr(DB.BuiltInParameter, mark), name, read_name)
        return self.known[key]


def room_name(room):
    # type: (Any) -> Any
    return attempt(lambda: room.get_Parameter(DB.BuiltInParameter.ROOM_NAME).AsString())


def instances_of(element_type):
    # type: (Any) -> int
    doc, number = element_type.Document, id_value(element_type.Id)
    dependents = [doc.GetElement(each) for each in element_type.GetDependentElements(None)]
    return len([each for each in dependents if each is not None and id_value(each.GetTypeId()) == number])


def shown_places(doc, old, new):
    # type: (Any, Any, Any) -> tuple[Any, Any]
    """Two readings of a place, in the project's units. If it moved as a whole, the second also says how far."""
    (before, after), distance = [side[0] if isinstance(side[0], list) else None for side in (old, new)], None
    shift = before and after and shift_between(before, after)
    if before and after and shift and (before[0] != "point" or is_same(before[4], after[4])):
        distance = length_text(doc, math.sqrt(sum([each * each for each in shift])))
    return (
        (before, place_text(doc, before), True) if before else old,
        (after, [place_text(doc, after), distance], True) if after else new,
    )


def place_text(doc, place):
    # type: (Any, list[Any]) -> str
    start, end = ["(%s)" % ", ".join([length_text(doc, each) for each in place[at : at + 3]]) for at in (1, 4)]
    if place[0] != "point":
        return "%s to %s" % (start, end)
    degrees = round(math.degrees(place[4]), 2) % 360
    return start + (", turned %g deg" % degrees if degrees else "")


def length_text(doc, feet):
    # type: (Any, float) -> str
    rounded = round(feet, 7) + 0.0
    shown = attempt(lambda: DB.UnitFormatUtils.Format(doc.GetUnits(), DB.SpecTypeId.Length, rounded, False))
    return shown if isinstance(shown, TEXT) else "%.4f ft" % rounded
