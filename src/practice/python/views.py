"""IFC has no views, so the host invents a plan of each level, and `{3D}`."""

from __future__ import annotations

from .categories import category_name
from .elements import Element
from .enums import member
from .errors import NotSimulatedError, revit_error
from .graphics import OverrideGraphicSettings
from .ids import to_id, values_of
from .net import make


class View(Element):
    def _change(self, action: str, targets: list[int | str]) -> None:
        self._ask("changeVisibility", action, targets)

    @property
    def ViewType(self) -> ViewType:
        return member("ViewType", self._ask("viewFacts")["type"])

    @property
    def Title(self) -> str:
        return f"{self._related('typeId').FamilyName}: {self.Name}"

    @property
    def GenLevel(self) -> Level:
        return self.Document._element(self._ask("viewFacts")["levelId"])

    @property
    def IsTemplate(self) -> bool:
        return False

    @property
    def ViewTemplateId(self) -> ElementId:
        return to_id(None)

    @property
    def CanBePrinted(self) -> bool:
        return True

    @property
    def Scale(self) -> int:
        return 100

    def AreGraphicsOverridesAllowed(self) -> bool:
        return True

    def CanUseTemporaryVisibilityModes(self) -> bool:
        return True

    def GetElementOverrides(self, elementId: ElementId) -> OverrideGraphicSettings:
        return make(OverrideGraphicSettings, _settings=self._ask("overrides", elementId.Value))

    def SetElementOverrides(self, elementId: ElementId, overrideGraphicSettings: OverrideGraphicSettings) -> None:
        self._ask("override", elementId.Value, overrideGraphicSettings._settings)

    def HideElements(self, elementIdSet: ICollection[ElementId]) -> None:
        self._change("hide", _not_empty(elementIdSet))

    def UnhideElements(self, elementIdSet: ICollection[ElementId]) -> None:
        self._change("unhide", _not_empty(elementIdSet))

    def GetCategoryHidden(self, categoryId: ElementId) -> bool:
        return self._ask("isHidden", category_name(categoryId))

    def SetCategoryHidden(self, categoryId: ElementId, hide: bool) -> None:
        self._change("hide" if hide else "unhide", [category_name(categoryId)])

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

    def Print(self) -> None:
        self.Document._ask("block", "print")


def _not_empty(ids: ICollection[ElementId]) -> list[int]:
    if not ids:
        raise revit_error("Argument", "The set of elements is empty.")
    return values_of(ids)


def _require_hide_isolate(mode: TemporaryViewMode) -> None:
    if str(mode) != "TemporaryHideIsolate":
        raise NotSimulatedError(f"TemporaryViewMode.{mode}")
