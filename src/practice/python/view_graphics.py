"""What a view hides and how it draws the rest: by element, by category and by filter."""

from __future__ import annotations

from collections.abc import Sequence

from .categories import category_name
from .elements import Element
from .errors import NotSimulatedError, revit_error
from .graphics import OverrideGraphicSettings
from .host import warn
from .ids import id_list, values_of
from .net import make, revit_type


class FilterElement(Element):
    @staticmethod
    def IsNameUnique(aDocument: Document, name: str) -> bool:
        return all(each.Name != name for each in aDocument._of_class("ParameterFilterElement"))


class ParameterFilterElement(FilterElement):
    @staticmethod
    def Create(
        aDocument: Document, name: str, categories: ICollection[ElementId], elementFilter: ElementFilter = None
    ) -> ParameterFilterElement:
        made = aDocument._create("ParameterFilterElement", "", name=name)
        made._define([category_name(each) for each in categories], elementFilter and elementFilter._filter)
        return made

    def _define(self, categories: list[str], rules: object) -> None:
        self._put(
            "Filter", {"kind": "and", "filters": [{"kind": "category", "names": categories}, *filter(None, [rules])]}
        )

    def _parts(self) -> tuple[list[str], object]:
        categories, *rules = self._get("Filter")["filters"]
        return categories["names"], next(iter(rules), None)

    def GetCategories(self) -> ICollection[ElementId]:
        return id_list(getattr(revit_type("DB.BuiltInCategory"), name).value__ for name in self._parts()[0])

    def SetCategories(self, categories: ICollection[ElementId]) -> None:
        self._define([category_name(each) for each in categories], self._parts()[1])

    def GetElementFilter(self) -> ElementFilter:
        rules = self._parts()[1]
        return rules and make(revit_type("DB.ElementParameterFilter"), Inverted=False, _filter=rules)

    def SetElementFilter(self, elementFilter: ElementFilter) -> bool:
        self._define(self._parts()[0], elementFilter._filter)
        return True


class ViewGraphics(Element, full_name="DB.View"):
    def _change(self, action: str, targets: Sequence[int | str]) -> None:
        self._ask("changeVisibility", action, targets)

    def _governor(self, built_in: str) -> ViewGraphics:
        return self.Document._element(self._ask("governor", built_in))

    def _warn_if_controlled(self, built_in: str) -> None:
        if self._governor(built_in)._id != self._id:
            warn("A change to a view's filters or categories has no effect while its template controls them.")

    def _filters(self) -> list[dict]:
        applied = self._governor("VIS_GRAPHICS_FILTERS")._get("Filters") or []
        return [each for each in applied if self.Document._element(each["id"])]

    def _filter(self, filter_id: ElementId) -> dict:
        for each in self._filters():
            if each["id"] == filter_id.Value:
                return each
        raise revit_error("Argument", "The filter is not applied to the view.")

    def _apply(self, filter_id: ElementId, **changes: object) -> None:
        """As in Revit, changing a filter that is not applied yet applies it."""
        self.Document._argument(filter_id, "FilterElement")
        self._warn_if_controlled("VIS_GRAPHICS_FILTERS")
        applied = {each["id"]: each for each in self._get("Filters") or []}
        usual = {"id": filter_id.Value, "isVisible": True, "isEnabled": True, "overrides": {}}
        self._put(
            "Filters", list((applied | {filter_id.Value: applied.get(filter_id.Value, usual) | changes}).values())
        )

    def AreGraphicsOverridesAllowed(self) -> bool:
        return str(self.ViewType) not in ("Schedule", "DrawingSheet")

    def CanUseTemporaryVisibilityModes(self) -> bool:
        return self.AreGraphicsOverridesAllowed() and not self.IsTemplate

    def GetElementOverrides(self, elementId: ElementId) -> OverrideGraphicSettings:
        return make(OverrideGraphicSettings, _settings=self._ask("overrides", elementId.Value))

    def SetElementOverrides(self, elementId: ElementId, overrideGraphicSettings: OverrideGraphicSettings) -> None:
        self._ask("override", elementId.Value, overrideGraphicSettings._settings)

    def GetCategoryOverrides(self, categoryId: ElementId) -> OverrideGraphicSettings:
        settings = self._governor("VIS_GRAPHICS_MODEL")._ask("overrides", category_name(categoryId))
        return make(OverrideGraphicSettings, _settings=settings)

    def SetCategoryOverrides(self, categoryId: ElementId, overrideGraphicSettings: OverrideGraphicSettings) -> None:
        self._warn_if_controlled("VIS_GRAPHICS_MODEL")
        self._ask("override", category_name(categoryId), overrideGraphicSettings._settings)

    def IsCategoryOverridable(self, categoryId: ElementId) -> bool:
        return self.AreGraphicsOverridesAllowed()

    def CanCategoryBeHidden(self, elementId: ElementId) -> bool:
        return self.AreGraphicsOverridesAllowed()

    def GetCategoryHidden(self, categoryId: ElementId) -> bool:
        return self._governor("VIS_GRAPHICS_MODEL")._ask("isHidden", category_name(categoryId))

    def SetCategoryHidden(self, categoryId: ElementId, hide: bool) -> None:
        self._warn_if_controlled("VIS_GRAPHICS_MODEL")
        self._change("hide" if hide else "unhide", [category_name(categoryId)])

    def AddFilter(self, filterElementId: ElementId) -> None:
        if self.IsFilterApplied(filterElementId):
            raise revit_error("Argument", "The filter is already applied to the view.")
        self._apply(filterElementId)

    def RemoveFilter(self, filterElementId: ElementId) -> None:
        removed = self._filter(filterElementId)["id"]
        self._warn_if_controlled("VIS_GRAPHICS_FILTERS")
        self._put("Filters", [each for each in self._get("Filters") or [] if each["id"] != removed])

    def GetFilters(self) -> ICollection[ElementId]:
        return id_list(each["id"] for each in self._filters())

    def GetOrderedFilters(self) -> IList[ElementId]:
        return self.GetFilters()

    def IsFilterApplied(self, filterElementId: ElementId) -> bool:
        return filterElementId in self.GetFilters()

    def GetFilterOverrides(self, filterElementId: ElementId) -> OverrideGraphicSettings:
        return make(OverrideGraphicSettings, _settings=self._filter(filterElementId)["overrides"])

    def SetFilterOverrides(self, filterElementId: ElementId, overrideGraphicSettings: OverrideGraphicSettings) -> None:
        self._apply(filterElementId, overrides=overrideGraphicSettings._settings)

    def GetFilterVisibility(self, filterElementId: ElementId) -> bool:
        return self._filter(filterElementId)["isVisible"]

    def SetFilterVisibility(self, filterElementId: ElementId, visibility: bool) -> None:
        self._apply(filterElementId, isVisible=bool(visibility))

    def GetIsFilterEnabled(self, filterElementId: ElementId) -> bool:
        return self._filter(filterElementId)["isEnabled"]

    def SetIsFilterEnabled(self, filterElementId: ElementId, enable: bool) -> None:
        self._apply(filterElementId, isEnabled=bool(enable))

    def ConvertTemporaryHideIsolateToPermanent(self) -> None:
        self._change("keep", [])

    def HideElements(self, elementIdSet: ICollection[ElementId]) -> None:
        self._change("hide", _not_empty(elementIdSet))

    def UnhideElements(self, elementIdSet: ICollection[ElementId]) -> None:
        self._change("unhide", _not_empty(elementIdSet))

    def HideElementTemporary(self, elementId: ElementId) -> None:
        self._change("hideForNow", [elementId.Value])

    def HideElementsTemporary(self, elementIdSet: ICollection[ElementId]) -> None:
        self._change("hideForNow", values_of(elementIdSet))

    def HideCategoryTemporary(self, elementId: ElementId) -> None:
        self._change("hideForNow", [category_name(elementId)])

    def HideCategoriesTemporary(self, elementIds: ICollection[ElementId]) -> None:
        self._change("hideForNow", [category_name(each) for each in elementIds])

    def IsolateElementTemporary(self, elementId: ElementId) -> None:
        self._change("isolate", [elementId.Value])

    def IsolateElementsTemporary(self, elementIds: ICollection[ElementId]) -> None:
        self._change("isolate", values_of(elementIds))

    def IsolateCategoryTemporary(self, elementId: ElementId) -> None:
        self._change("isolate", [category_name(elementId)])

    def IsolateCategoriesTemporary(self, elementIds: ICollection[ElementId]) -> None:
        self._change("isolate", [category_name(each) for each in elementIds])

    def IsTemporaryHideIsolateActive(self) -> bool:
        return self._ask("viewFacts")["isTemporary"]

    def IsInTemporaryViewMode(self, mode: TemporaryViewMode) -> bool:
        return str(mode) == "TemporaryHideIsolate" and self.IsTemporaryHideIsolateActive()

    def IsElementVisibleInTemporaryViewMode(self, mode: TemporaryViewMode, id: ElementId) -> bool:
        _require_hide_isolate(mode)
        return not self._ask("isHiddenForNow", id.Value)

    def DisableTemporaryViewMode(self, mode: TemporaryViewMode) -> None:
        _require_hide_isolate(mode)
        self._change("reset", [])


def _not_empty(ids: ICollection[ElementId]) -> list[int]:
    if not ids:
        raise revit_error("Argument", "The set of elements is empty.")
    return values_of(ids)


def _require_hide_isolate(mode: TemporaryViewMode) -> None:
    if str(mode) != "TemporaryHideIsolate":
        raise NotSimulatedError(f"TemporaryViewMode.{mode}")
