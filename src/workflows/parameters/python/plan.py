"""Reads what the model now holds for each edited cell. It opens no transaction, so it is safe on a workshared model."""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]
from System import Int64  # pyright: ignore[reportMissingImports]

from .reading import MYPY, Reader, id_number, model_code, worksharing_hold

if MYPY:
    from typing import Any  # noqa: F401


def main(doc, uidoc, inputs):
    # type: (Any, Any, dict[str, Any]) -> dict[str, Any]
    reader = Reader(doc)
    types = []  # type: list[dict[str, Any]]
    type_places = {}  # type: dict[int, int]
    elements = []  # type: list[Any]
    for number, places in inputs["elements"]:
        element = element_by_id(doc, int(number))
        if element is None:
            elements.append(None)
            continue
        element_type = reader.type_of(element)
        columns = [inputs["columns"][int(place)] for place in places]
        type_place = None
        if element_type is not None and any(on_type for _, on_type in columns):
            type_place = type_places.setdefault(id_number(element_type.Id), len(types))
            if type_place == len(types):
                types.append(dict(reader.describe_type(element_type, element), hold=worksharing_hold(doc, element_type)))
        holders = [(element_type if on_type else element, name) for name, on_type in columns]
        readings = [None if holder is None else read_named(reader, holder, name) for holder, name in holders]
        elements.append([element.UniqueId, worksharing_hold(doc, element), type_place, readings])
    return {"model": model_code(doc), "types": types, "elements": elements}


def read_named(reader, holder, name):
    # type: (Reader, Any, str) -> list[Any] | None
    """The reading, and last the name as Revit spells it, since a header may have been retyped in another case."""
    reading = reader.read(holder, name)
    if reading is None:
        names = [each.Definition.Name for each in holder.Parameters if each.Definition is not None]
        name = next((each for each in names if each.lower().split() == name.lower().split()), name.upper())
        reading = reader.read(holder, name)
    return reading and reading + [name]


def element_by_id(doc, number):
    # type: (Any, int) -> Any
    # Ids have 64 bits from Revit 2024, and from 2026 IronPython 2.7 finds a plain int ambiguous.
    if hasattr(DB.ElementId.InvalidElementId, "Value"):
        return doc.GetElement(DB.ElementId(Int64(number)))
    return doc.GetElement(DB.ElementId(number)) if number < 2**31 else None
