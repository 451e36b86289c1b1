from __future__ import annotations

from collections.abc import Iterator

from . import filters
from .elements import Element, to_element
from .errors import revit_error
from .generics import net_list
from .host import current
from .ids import id_list, to_id
from .linq import extension
from .net import Disposable, NetObject, make


class _Cursor(Disposable):
    """.NET's `IEnumerator`."""

    _items: list[object]
    _index = -1

    def __iter__(self) -> Iterator[object]:
        while self.MoveNext():
            yield self.Current

    @property
    def Current(self) -> object:
        if not 0 <= self._index < len(self._items):
            raise revit_error("InvalidOperation", "The iterator is not on an element. Call MoveNext first.")
        return self._items[self._index]

    def MoveNext(self) -> bool:
        self._index += 1
        return self._index < len(self._items)

    def Reset(self) -> None:
        self._index = -1


class FilteredElementIterator(_Cursor, NetObject):
    pass


class FilteredElementIdIterator(_Cursor, NetObject):
    pass


class FilteredElementCollector(Disposable, NetObject):
    """As in Revit, a filter narrows the collector itself, not a copy."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._filters: list[dict[str, object]] = []

    def __init__(self, document: Document, viewId: ElementId) -> None:
        self._document = document
        self._filters = [filters.VisibleInViewFilter(document, viewId)._filter]

    def __init__(self, document: Document, elementIds: ICollection[ElementId]) -> None:
        self._document = document
        self._filters = [filters.ElementIdSetFilter(elementIds)._filter]

    def __iter__(self) -> Iterator[Element]:
        deletions = current.deletions[self._document._key]
        for element in self.ToElements():
            yield element
            if current.deletions[self._document._key] != deletions:
                raise revit_error("InvalidOperation", "The iterator cannot proceed due to changes: a deletion.")

    def __getattr__(self, name: str) -> object:
        return extension(self, Element, name) or super().__getattr__(name)

    def _filter(self) -> dict[str, object]:
        if not self._filters:
            raise revit_error(
                "InvalidOperation", "The collector does not have a filter applied. Add one before reading it."
            )
        return {"kind": "and", "filters": self._filters}

    def _collect(self, wanted: str) -> object:
        return self._document._ask("collect", self._filter(), wanted)

    def WherePasses(self, filter: ElementFilter) -> FilteredElementCollector:
        self._filters = [*self._filters, filter._filter]
        return self

    def OfCategory(self, category: BuiltInCategory) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementCategoryFilter(category))

    def OfCategoryId(self, categoryId: ElementId) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementCategoryFilter(categoryId))

    def OfClass(self, type: Type) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementClassFilter(type))

    def WhereElementIsElementType(self) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementIsElementTypeFilter())

    def WhereElementIsNotElementType(self) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementIsElementTypeFilter(True))

    def WhereElementIsCurveDriven(self) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementIsCurveDrivenFilter())

    def WhereElementIsViewIndependent(self) -> FilteredElementCollector:
        return self.OwnedByView(to_id(None))

    def OwnedByView(self, viewId: ElementId) -> FilteredElementCollector:
        return self.WherePasses(filters.ElementOwnerViewFilter(viewId))

    def Excluding(self, idsToExclude: ICollection[ElementId]) -> FilteredElementCollector:
        return self.WherePasses(filters.ExclusionFilter(idsToExclude))

    def UnionWith(self, other: FilteredElementCollector) -> FilteredElementCollector:
        self._filters = [{"kind": "or", "filters": [self._filter(), other._filter()]}]
        return self

    def IntersectWith(self, other: FilteredElementCollector) -> FilteredElementCollector:
        self._filters = [self._filter(), other._filter()]
        return self

    def ToElements(self) -> IList[Element]:
        return net_list(Element, [to_element(self._document, reference) for reference in self._collect("elements")])

    def ToElementIds(self) -> ICollection[ElementId]:
        return id_list(self._collect("ids"))

    def FirstElement(self) -> Element:
        return next((to_element(self._document, reference) for reference in self._collect("first")), None)

    def FirstElementId(self) -> ElementId:
        return to_id(next((reference[0] for reference in self._collect("first")), None))

    def GetElementIterator(self) -> FilteredElementIterator:
        return make(FilteredElementIterator, _items=list(self))

    def GetElementIdIterator(self) -> FilteredElementIdIterator:
        return make(FilteredElementIdIterator, _items=list(self.ToElementIds()))

    def GetElementCount(self) -> int:
        return self._collect("count")
