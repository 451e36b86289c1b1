"""Reads parameters for pyrevit-tui's spreadsheets. For IronPython 2.7 and 3.4 and CPython, and Revit 2021 and later."""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

# By data type, as Revit 2021 and as later ones name it. Any other integer is a `choice` from one of Revit's lists.
INTEGER_KINDS = {
    "yesno": "yes_no",
    "spec.bool": "yes_no",
    "integer": "integer",
    "spec.int64": "integer",
    "numberofpoles": "integer",
}


def attempt(read):
    # type: (Callable[[], Any]) -> Any
    try:
        return read()
    except Exception:
        return None


def id_number(element_id):
    # type: (Any) -> int
    """`Value` came with Revit 2024, and `IntegerValue` went with 2026."""
    return int(element_id.Value if hasattr(element_id, "Value") else element_id.IntegerValue)


def name_of(element):
    # type: (Any) -> str | None
    # IronPython cannot read `Name` on a type, which hides the getter.
    return attempt(lambda: element.Name) or attempt(lambda: DB.Element.Name.__get__(element))


def model_code(doc):
    # type: (Any) -> int
    """The same in every local of one central model. A number, so that it gives no path away."""
    central = attempt(doc.GetWorksharingCentralModelPath) if doc.IsWorkshared else None
    path = attempt(lambda: DB.ModelPathUtils.ConvertModelPathToUserVisiblePath(central)) if central else None
    code = 0
    for letter in (path or doc.PathName or doc.Title).lower():
        code = (code * 131 + ord(letter)) % 2147483647
    return int(code)


def built_in(name):
    # type: (str) -> Any
    is_constant = name.isupper() and "_" in name and all(ord(letter) < 128 for letter in name)
    return getattr(DB.BuiltInParameter, name, None) if is_constant else None


def find_parameter(element, name):
    # type: (Any, str) -> tuple[Any, str | None]
    """The parameter, and why it cannot be written. `LookupParameter` would pick any one of several with a name."""
    found = list(element.GetParameters(name))
    if not found and built_in(name) is not None:
        found = [each for each in [element.get_Parameter(built_in(name))] if each is not None]
    if not found:
        return None, None
    writable = [each for each in found if not each.IsReadOnly]
    if len(found) > 1:
        found = sorted(writable or found, key=lambda each: (not each.HasValue, id_number(each.Id)))
    return found[0], ("read_only" if not writable else "twins" if len(writable) > 1 else None)


class Reader(object):
    """Remembers what is the same for many elements, since each call into Revit costs time."""

    def __init__(self, doc):
        # type: (Any) -> None
        self.doc = doc
        self.formats = {}  # type: dict[Any, tuple[str, Any, str]]
        self.counts = {}  # type: dict[int, dict[int, int]]

    def format_of(self, parameter):
        # type: (Any) -> tuple[str, Any, str]
        """Its kind, its unit in the project, and that unit's name."""
        storage = parameter.StorageType
        if storage == DB.StorageType.String:
            return "text", None, ""
        key = (id_number(parameter.Id), str(storage), parameter.Definition.Name)
        if key not in self.formats:
            data_type = data_type_of(parameter.Definition)
            if storage == DB.StorageType.Double:
                unit = None if data_type == "number" else attempt(parameter.GetUnitTypeId)
                self.formats[key] = ("number", unit if short_name(unit) else None, short_name(unit))
            else:
                kind = INTEGER_KINDS.get(data_type) if storage == DB.StorageType.Integer else None
                self.formats[key] = (kind or "choice", None, "")
        return self.formats[key]

    def read(self, element, name):
        # type: (Any, str) -> list[Any] | None
        """`[value, kind, unit, lock]`, in the project's units. None if the element has no such parameter."""
        parameter, lock = find_parameter(element, name)
        if parameter is None:
            return None
        kind, unit, unit_name = self.format_of(parameter)
        if kind != "choice":
            try:
                return [value_of(parameter, kind, unit), kind, unit_name, lock]
            except Exception:
                # Revit can still show what it cannot convert.
                lock = "choice"
        return [attempt(parameter.AsValueString), "choice", "", lock or "choice"]

    def type_of(self, element):
        # type: (Any) -> Any
        return element if isinstance(element, DB.ElementType) else self.doc.GetElement(element.GetTypeId())

    def describe_type(self, element_type, element):
        # type: (Any, Any) -> dict[str, Any]
        return {
            "id": id_number(element_type.Id),
            "uid": element_type.UniqueId,
            "family": attempt(lambda: element_type.FamilyName),
            "name": name_of(element_type),
            "instances": self.count_by_type(element.Category).get(id_number(element_type.Id), 0),
        }

    def count_by_type(self, category):
        # type: (Any) -> dict[int, int]
        key = 0 if category is None else id_number(category.Id)
        if key not in self.counts:
            counts = self.counts[key] = {}
            collector = DB.FilteredElementCollector(self.doc).WhereElementIsNotElementType()
            for element in collector if category is None else collector.OfCategoryId(category.Id):
                type_id = id_number(element.GetTypeId())
                counts[type_id] = counts.get(type_id, 0) + 1
        return self.counts[key]


def data_type_of(definition):
    # type: (Any) -> str
    # `GetDataType` came with Revit 2022, and `ParameterType` went with 2023.
    if not hasattr(definition, "GetDataType"):
        return str(definition.ParameterType).lower()
    return short_name(attempt(definition.GetDataType)).lower()


def short_name(forge_type):
    # type: (Any) -> str
    """`millimeters` for `autodesk.unit.unit:millimeters-1.0.1`."""
    return "" if forge_type is None else (forge_type.TypeId or "").split(":")[-1].split("-")[0]


def value_of(parameter, kind, unit):
    # type: (Any, str, Any) -> Any
    if kind == "text":
        return parameter.AsString() or None
    if not parameter.HasValue:
        return None
    if kind == "number":
        value = parameter.AsDouble()
        return value if unit is None else DB.UnitUtils.ConvertFromInternalUnits(value, unit)
    return parameter.AsInteger() != 0 if kind == "yes_no" else int(parameter.AsInteger())


def worksharing_hold(doc, element):
    # type: (Any, Any) -> list[str] | None
    """`[reason, owner]` if this user may not edit the element. It is what the local model knows, and borrows nothing."""
    if not doc.IsWorkshared or doc.IsDetached:
        return None
    sharing = DB.WorksharingUtils
    if sharing.GetCheckoutStatus(doc, element.Id) == DB.CheckoutStatus.OwnedByOtherUser:
        return ["owned", sharing.GetWorksharingTooltipInfo(doc, element.Id).Owner or ""]
    status = sharing.GetModelUpdatesStatus(doc, element.Id)
    is_stale = status == DB.ModelUpdatesStatus.UpdatedInCentral or status == DB.ModelUpdatesStatus.DeletedInCentral
    return ["stale", ""] if is_stale else None
