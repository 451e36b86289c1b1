"""Making views and sheets, and placing the one on the other."""

from __future__ import annotations

from .elements import Element, ElementType
from .enums import member
from .errors import revit_error
from .ids import id_list, to_id
from .views import View
from .xyz import coordinates, to_xyz


class ViewFamilyType(ElementType):
    @property
    def ViewFamily(self) -> ViewFamily:
        families = {"FloorPlan": "FloorPlan", "ThreeD": "ThreeDimensional", "DrawingSheet": "Sheet"}
        return member("ViewFamily", families[self._ask("field", "viewType")])


class ViewPlan(View):
    @staticmethod
    def Create(document: Document, viewFamilyTypeId: ElementId, levelId: ElementId) -> ViewPlan:
        return document._element(document._ask("createView", viewFamilyTypeId.Value, levelId.Value))


class View3D(View):
    @staticmethod
    def CreateIsometric(document: Document, viewFamilyTypeId: ElementId) -> View3D:
        return document._element(document._ask("createView", viewFamilyTypeId.Value, None))

    @property
    def IsPerspective(self) -> bool:
        return False


class ViewSheet(View):
    @staticmethod
    def Create(document: Document, titleBlockTypeId: ElementId) -> ViewSheet:
        if titleBlockTypeId.Value != -1:
            raise revit_error(
                "Argument", "titleBlockTypeId is not a title block type. An IFC model has none: pass InvalidElementId."
            )
        return document._element(document._ask("createSheet"))

    @property
    def SheetNumber(self) -> str:
        return self._built_in("SHEET_NUMBER").AsString()

    @SheetNumber.setter
    def SheetNumber(self, value: str) -> None:
        self._built_in("SHEET_NUMBER").Set(value)

    @property
    def IsPlaceholder(self) -> bool:
        return False

    def GetAllViewports(self) -> ICollection[ElementId]:
        return id_list(self._ask("ownedBy", "hostId"))

    def GetAllPlacedViews(self) -> ISet[ElementId]:
        return id_list(self.Document.GetElement(viewport).ViewId.Value for viewport in self.GetAllViewports())


class Viewport(Element):
    @staticmethod
    def CanAddViewToSheet(document: Document, viewSheetId: ElementId, viewId: ElementId) -> bool:
        return document._ask("canPlaceView", viewSheetId.Value, viewId.Value)

    @staticmethod
    def Create(document: Document, viewSheetId: ElementId, viewId: ElementId, point: XYZ) -> Viewport:
        return document._element(document._ask("createViewport", viewSheetId.Value, viewId.Value, coordinates(point)))

    @property
    def SheetId(self) -> ElementId:
        return to_id(self._ask("field", "hostId"))

    @property
    def ViewId(self) -> ElementId:
        return to_id(self._ask("field", "viewId"))

    def GetBoxCenter(self) -> XYZ:
        return to_xyz(self._ask("field", "centre"))
