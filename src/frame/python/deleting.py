"""Whether an element that a run added can be deleted again without harm to later work."""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .values import attempt, id_value

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

# Anything may use one of these, and a parameter takes all its values with it.
UNTRACEABLE = (
    "Material",
    "ParameterElement",
    "SharedParameterElement",
    "GlobalParameter",
    "FillPatternElement",
    "LinePatternElement",
    "Phase",
)
# Deleting the level that one of these names leaves the element, and cuts it loose.
TOP_LEVELS = (
    "WALL_HEIGHT_TYPE",
    "FAMILY_TOP_LEVEL_PARAM",
    "ROOM_UPPER_LEVEL",
    "STAIRS_TOP_LEVEL_PARAM",
    "ROOF_UPTO_LEVEL_PARAM",
)
MAX_NAMED = 5


def why_it_must_stay(element, added, edited, retyped):
    # type: (Any, set[str], set[str], set[str]) -> tuple[str, Any] | None
    """The sets hold unique ids: of what goes too, of what the run itself made refer to it, and of what gets its old type back."""
    if type(element).__name__ in UNTRACEABLE:
        return "untraceable", None
    others = other_dependents(element, added)
    # A type is looked at again once its instances have their old one back.
    if others and not any([each.UniqueId in retyped for each in others]):
        return "needed", [id_value(each.Id) for each in others[:MAX_NAMED]]
    users = [each for each in users_of(element) if each.UniqueId not in added and each.UniqueId not in edited]
    return ("used", [id_value(each.Id) for each in users[:MAX_NAMED]]) if users else None


def other_dependents(element, added):
    # type: (Any, set[str]) -> list[Any]
    dependents = [element.Document.GetElement(each) for each in element.GetDependentElements(None)]
    return [
        each for each in dependents if each is not None and each.UniqueId not in added and each.Category is not None
    ]


def users_of(element):
    # type: (Any) -> list[Any]
    """Those that only refer to it, which Revit does not count as its dependents."""
    doc, number = element.Document, id_value(element.Id)
    if isinstance(element, DB.Level):
        return [each for name in TOP_LEVELS for each in attempt(lambda name=name: topped_by(element, name)) or []]
    is_filter = isinstance(element, DB.ParameterFilterElement)
    if not (is_filter or (isinstance(element, DB.View) and element.IsTemplate)):
        return []

    def used_in(view):
        # type: (Any) -> list[int]
        # A view that takes no overrides raises for its filters.
        ids = attempt(lambda: list(view.GetFilters()) if is_filter else [view.ViewTemplateId])
        return [id_value(each) for each in ids or []]

    return [view for view in DB.FilteredElementCollector(doc).OfClass(DB.View) if number in used_in(view)]


def topped_by(level, name):
    # type: (Any, str) -> list[Any]
    rule = DB.ParameterFilterRuleFactory.CreateEqualsRule(DB.ElementId(getattr(DB.BuiltInParameter, name)), level.Id)
    return list(DB.FilteredElementCollector(level.Document).WherePasses(DB.ElementParameterFilter(rule)))
