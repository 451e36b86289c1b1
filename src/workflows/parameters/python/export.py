"""Reads one row for each element. A type's values are read once, and given apart from its instances."""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .reading import MYPY, Reader, attempt, built_in, id_number, model_code, name_of

if MYPY:
    from typing import Any  # noqa: F401

# Where beams, pipes, stairs and face-based families keep the level that `LevelId` lacks.
LEVEL_PARAMETERS = (
    "FAMILY_LEVEL_PARAM",
    "INSTANCE_REFERENCE_LEVEL_PARAM",
    "RBS_START_LEVEL_PARAM",
    "INSTANCE_SCHEDULE_ONLY_LEVEL_PARAM",
    "STAIRS_BASE_LEVEL_PARAM",
)


def main(doc, uidoc, inputs):
    # type: (Any, Any, dict[str, Any]) -> dict[str, Any]
    known = {each.Name.lower(): each for each in doc.Settings.Categories}
    category_ids = [find_category(known, name) for name in inputs["categories"]]
    unknown = [name for name, found in zip(inputs["categories"], category_ids) if found is None]
    if unknown:
        return {"unknown": unknown, "what": "category", "known": [each.Name for each in known.values()]}
    elements = collect(doc, uidoc, category_ids, inputs["selection"])
    if not elements or len(elements) > inputs["max_elements"]:
        return {"elements": len(elements)}

    table = Table(doc)
    offered = offered_names(table.reader, elements, not inputs["parameters"])
    spellings = {name.lower(): name for name in offered}
    names = [name if name in offered else spellings.get(name.lower()) or name for name in inputs["parameters"]]
    unknown = [name for name in names if name not in offered and built_in(name) is None]
    if unknown:
        return {"unknown": unknown, "what": "parameter", "known": offered}
    names = sorted(set(names), key=names.index) or offered
    rows = [table.row(element, names) for element in elements]
    return {"model": model_code(doc), "names": names, "columns": table.columns, "types": table.types, "rows": rows}


def find_category(known, name):
    # type: (dict[str, Any], str) -> Any
    """By its name in the model's language, or by its `OST_` name, which may lack the prefix."""
    if name.lower() in known:
        return known[name.lower()].Id
    wanted = name.lower().replace(" ", "")
    for member in dir(DB.BuiltInCategory):
        if member.startswith("OST_") and member.lower() in (wanted, "ost_" + wanted):
            return DB.ElementId(getattr(DB.BuiltInCategory, member))
    return None


def collect(doc, uidoc, category_ids, is_selection):
    # type: (Any, Any, list[Any], bool) -> list[Any]
    wanted = {id_number(each): each for each in category_ids}
    if is_selection:
        selected = [] if uidoc is None else [doc.GetElement(each) for each in uidoc.Selection.GetElementIds()]
        return [each for each in selected if not wanted or (each.Category and id_number(each.Category.Id) in wanted)]
    elements = []  # type: list[Any]
    for category_id in category_ids:
        if wanted.pop(id_number(category_id), None) is not None:
            elements.extend(DB.FilteredElementCollector(doc).OfCategoryId(category_id).WhereElementIsNotElementType())
    return elements


def offered_names(reader, elements, only_visible):
    # type: (Reader, list[Any], bool) -> list[str]
    """The names of the parameters of one element of each kind, and of its type."""
    places = {}  # type: dict[str, int]
    seen = set()
    for element in elements:
        category = element.Category
        kind = (type(element), id_number(element.GetTypeId()), category is not None and id_number(category.Id))
        if kind in seen and not isinstance(element, DB.ElementType):
            continue
        seen.add(kind)
        for holder in (element, reader.type_of(element)):
            if holder is None:
                continue
            for parameter in holder.GetOrderedParameters() if only_visible else holder.Parameters:
                if parameter.Definition is not None:
                    places.setdefault(parameter.Definition.Name, len(places))
    return sorted(places, key=lambda name: places[name])


class Table(object):
    """A name gets a column for each way it occurs: on instances or on types, and in each unit."""

    def __init__(self, doc):
        # type: (Any) -> None
        self.doc = doc
        self.reader = Reader(doc)
        self.columns = []  # type: list[dict[str, Any]]
        self.types = []  # type: list[dict[str, Any]]
        self.column_places = {}  # type: dict[Any, int]
        self.known_types = {}  # type: dict[int, tuple[int | None, dict[str, Any]]]
        self.level_names = {-1: None}  # type: dict[int, str | None]

    def row(self, element, names):
        # type: (Any, list[str]) -> list[Any]
        """`[id, unique id, category, level, place in types, values by column]`"""
        is_type = isinstance(element, DB.ElementType)
        type_place, type_readings = self.type_of(element, is_type, names)
        values = []  # type: list[Any]
        for name in names:
            own = None if is_type else self.reader.read(element, name)
            # An instance can carry an empty, locked parameter of the same name as the real one on its type.
            if type_readings.get(name) and type_place is not None and (own is None or (own[0] is None and own[3])):
                self.put(self.types[type_place]["values"], name, True, type_readings[name])
            elif own is not None:
                self.put(values, name, False, own)
        category = element.Category
        head = [id_number(element.Id), element.UniqueId, None if category is None else category.Name]
        return head + [self.level_of(element), type_place, values]

    def type_of(self, element, is_type, names):
        # type: (Any, bool, list[str]) -> tuple[int | None, dict[str, Any]]
        type_id = id_number(element.Id if is_type else element.GetTypeId())
        if type_id not in self.known_types:
            element_type = self.reader.type_of(element)
            if element_type is None:
                self.known_types[type_id] = (None, {})
            else:
                readings = {name: self.reader.read(element_type, name) for name in names}
                self.known_types[type_id] = (len(self.types), readings)
                self.types.append(dict(self.reader.describe_type(element_type, element), values=[]))
        return self.known_types[type_id]

    def put(self, values, name, on_type, reading):
        # type: (list[Any], str, bool, list[Any]) -> None
        value, kind, unit, lock = reading
        place = self.column_places.setdefault((name, on_type, unit), len(self.columns))
        if place == len(self.columns):
            self.columns.append({"name": name, "on_type": on_type, "unit": unit, "writable": False, "text": False})
        column = self.columns[place]
        column["writable"] = column["writable"] or not lock
        column["text"] = column["text"] or kind == "text"
        values.extend([None] * (place + 1 - len(values)))
        values[place] = value

    def level_of(self, element):
        # type: (Any) -> str | None
        level_id = element.LevelId
        for name in LEVEL_PARAMETERS:
            if id_number(level_id) > 0:
                break
            found = attempt(lambda name=name: element.get_Parameter(built_in(name)).AsElementId())
            level_id = level_id if found is None else found
        number = id_number(level_id)
        if number not in self.level_names:
            self.level_names[number] = name_of(self.doc.GetElement(level_id))
        return self.level_names[number]
