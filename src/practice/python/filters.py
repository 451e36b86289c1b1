"""Each filter holds the description that model/filters.ts evaluates."""

from __future__ import annotations

from collections.abc import Iterable

from . import names
from .categories import category_name
from .errors import revit_error
from .host import ask
from .ids import values_of
from .net import Disposable, NetObject, declared, revit_type
from .xyz import coordinates

# Classes of the API that are not in Revit's own object model, and the class to filter by instead.
_NOT_NATIVE = {
    **dict.fromkeys(("Room", "Space", "Area"), "SpatialElement"),
    **dict.fromkeys(("RoomTag", "SpaceTag", "AreaTag"), "SpatialElementTag"),
    **dict.fromkeys(("Panel", "Mullion", "AnnotationSymbol"), "FamilyInstance"),
    **dict.fromkeys(
        ("RoomTagType", "SpaceTagType", "AreaTagType", "AnnotationSymbolType", "TrussType"), "FamilySymbol"
    ),
    **dict.fromkeys(("AreaReinforcementType", "PathReinforcementType"), "ElementType"),
    "CombinableElement": "Element",
    **{
        name: root
        for root in ("CurveElement", "ConnectorElement", "HostedSweep")
        for name in names.family_of(f"DB.{root}")[1:]
    },
}


class ElementFilter(Disposable, NetObject):
    Inverted: bool
    _filter: dict[str, object]

    def _is(self, kind: str, inverted: bool = False, **facts: object) -> None:
        described = {"kind": kind, **facts}
        self.__dict__.update(
            Inverted=bool(inverted), _filter={"kind": "not", "filter": described} if inverted else described
        )

    def PassesFilter(self, element: Element) -> bool:
        return element._ask("passes", self._filter)

    def PassesFilter(self, document: Document, id: ElementId) -> bool:
        return ask("element", "passes", document._key, id.Value, self._filter)


_Quick, _Slow, _Logical = (revit_type(f"DB.Element{kind}Filter") for kind in ("Quick", "Slow", "Logical"))


class ElementCategoryFilter(_Quick):
    def __init__(self, category: BuiltInCategory, inverted: bool = False) -> None:
        self._is("category", inverted, names=_category_names([category]))

    def __init__(self, categoryId: ElementId, inverted: bool = False) -> None:
        self._is("category", inverted, names=_category_names([categoryId]))


class ElementMulticategoryFilter(_Quick):
    def __init__(self, categories: ICollection[BuiltInCategory], inverted: bool = False) -> None:
        self._is("category", inverted, names=_category_names(categories))

    def __init__(self, categoryIds: ICollection[ElementId], inverted: bool = False) -> None:
        self._is("category", inverted, names=_category_names(categoryIds))


class ElementClassFilter(_Quick):
    def __init__(self, type: Type, inverted: bool = False) -> None:
        self._is("class", inverted, names=_class_names(type))


class ElementMulticlassFilter(_Quick):
    def __init__(self, typeList: IList[Type], inverted: bool = False) -> None:
        self._is("class", inverted, names=[name for each in typeList for name in _class_names(each)])


class ElementIsElementTypeFilter(_Quick):
    def __init__(self, inverted: bool = False) -> None:
        self._is("isType", inverted)


class ElementIsCurveDrivenFilter(_Quick):
    def __init__(self, inverted: bool = False) -> None:
        self._is("curveDriven", inverted)


class ElementIdSetFilter(_Quick):
    def __init__(self, idsToInclude: ICollection[ElementId]) -> None:
        self._is("ids", ids=_not_empty(idsToInclude))


class ExclusionFilter(_Quick):
    def __init__(self, idsToExclude: ICollection[ElementId]) -> None:
        self._is("not", filter={"kind": "ids", "ids": _not_empty(idsToExclude)})


class ElementOwnerViewFilter(_Quick):
    def __init__(self, viewId: ElementId, inverted: bool = False) -> None:
        self._is("ownerViewId", inverted, id=viewId.Value)


class ElementWorksetFilter(_Quick):
    def __init__(self, worksetId: WorksetId, inverted: bool = False) -> None:
        self._is("workset", inverted, id=worksetId.IntegerValue)


class FamilySymbolFilter(_Quick):
    def __init__(self, familyId: ElementId) -> None:
        self._is("familyId", id=familyId.Value)


class VisibleInViewFilter(_Quick):
    def __init__(self, document: Document, viewId: ElementId, inverted: bool = False) -> None:
        if not isinstance(document.GetElement(viewId), revit_type("DB.View")):
            raise revit_error("Argument", "viewId is not a view.")
        self._is("view", inverted, id=viewId.Value)


class BoundingBoxIntersectsFilter(_Quick):
    def __init__(self, outline: Outline, inverted: bool = False) -> None:
        self._is("touches", inverted, box=_box(outline, 0))

    def __init__(self, outline: Outline, tolerance: float, inverted: bool = False) -> None:
        self._is("touches", inverted, box=_box(outline, tolerance))


class BoundingBoxIsInsideFilter(_Quick):
    def __init__(self, outline: Outline, inverted: bool = False) -> None:
        self._is("inside", inverted, box=_box(outline, 0))

    def __init__(self, outline: Outline, tolerance: float, inverted: bool = False) -> None:
        self._is("inside", inverted, box=_box(outline, tolerance))


class BoundingBoxContainsPointFilter(_Quick):
    def __init__(self, point: XYZ, inverted: bool = False) -> None:
        self._is("touches", inverted, box={"min": coordinates(point), "max": coordinates(point)})


class ElementLevelFilter(_Slow):
    def __init__(self, levelId: ElementId, inverted: bool = False) -> None:
        self._is("levelId", inverted, id=levelId.Value)


class FamilyInstanceFilter(_Slow):
    def __init__(self, document: Document, familySymbolId: ElementId) -> None:
        if not isinstance(document.GetElement(familySymbolId), revit_type("DB.FamilySymbol")):
            raise revit_error("Argument", "familySymbolId is not the id of a FamilySymbol.")
        self._is("typeId", id=familySymbolId.Value)


class RoomFilter(_Slow):
    def __init__(self) -> None:
        self._is("class", names=["Room"])


class RoomTagFilter(_Slow):
    def __init__(self) -> None:
        self._is("class", names=["RoomTag"])


class SpaceFilter(_Slow):
    def __init__(self) -> None:
        self._is("class", names=["Space"])


class AreaFilter(_Slow):
    def __init__(self) -> None:
        self._is("class", names=["Area"])


class ElementParameterFilter(_Slow):
    def __init__(self, filterRule: FilterRule, inverted: bool = False) -> None:
        self._is("and", inverted, filters=[filterRule._filter])

    def __init__(self, filterRules: IList[FilterRule], inverted: bool = False) -> None:
        self._is("and", inverted, filters=[rule._filter for rule in filterRules])


class LogicalAndFilter(_Logical):
    def __init__(self, filter1: ElementFilter, filter2: ElementFilter) -> None:
        self._is("and", filters=[filter1._filter, filter2._filter])

    def __init__(self, filters: IList[ElementFilter]) -> None:
        self._is("and", filters=[each._filter for each in filters])


class LogicalOrFilter(_Logical):
    def __init__(self, filter1: ElementFilter, filter2: ElementFilter) -> None:
        self._is("or", filters=[filter1._filter, filter2._filter])

    def __init__(self, filters: IList[ElementFilter]) -> None:
        self._is("or", filters=[each._filter for each in filters])


def _category_names(categories: Iterable[BuiltInCategory | ElementId]) -> list[str]:
    return [category_name(category) for category in categories]


def _class_names(cls: type) -> list[str]:
    short_name = cls.__name__
    # The base of a type that is known only by name is not known.
    is_known = getattr(cls, "_name", "") in names.BASES or getattr(cls, "_name", "System") in declared
    if (is_known or not hasattr(cls, "_name")) and not issubclass(
        getattr(cls, "_described", cls), revit_type("DB.Element")
    ):
        raise revit_error("Argument", f"Input type({short_name}) is not a subclass of Element.")
    if short_name in _NOT_NATIVE:
        advice = f"Filter by {_NOT_NATIVE[short_name]} or by category instead."
        raise revit_error(
            "Argument", f"Input type({short_name}) exists in the API, but not in Revit's native object model. {advice}"
        )
    return names.family_of(cls._name)


def _not_empty(ids: Iterable[ElementId]) -> list[int]:
    if not ids:
        raise revit_error("Argument", "The input collection of ids was empty.")
    return values_of(ids)


def _box(outline: Outline, margin: float) -> dict[str, list[float]]:
    if outline.IsEmpty:
        raise revit_error("Argument", "outline is an empty Outline.")
    return {
        "min": [each - margin for each in coordinates(outline.MinimumPoint)],
        "max": [each + margin for each in coordinates(outline.MaximumPoint)],
    }
