"""What all views have. IFC has none, so the host invents a plan of each level, `{3D}` and a template."""

from __future__ import annotations

from typing import Any

from .boxes import UV, BoundingBoxUV, Transform, frame_of, to_box
from .elements import ElementType
from .enums import member
from .errors import revit_error
from .ids import id_list, to_id, values_of
from .net import Disposable, NetObject, make
from .stored import always, parameter
from .view_graphics import ViewGraphics
from .xyz import XYZ, coordinates

_TEMPLATE_SETTINGS = (
    "VIEW_SCALE VIEW_SCALE_PULLDOWN_METRIC VIEW_DETAIL_LEVEL VIEW_DISCIPLINE MODEL_GRAPHICS_STYLE "
    "VIS_GRAPHICS_MODEL VIS_GRAPHICS_FILTERS"
)


class ViewFamilyType(ElementType):
    DefaultTemplateId = always("ElementId", None)

    @property
    def ViewFamily(self) -> ViewFamily:
        return member("ViewFamily", self._get("ViewFamily"))


class ViewCropRegionShapeManager(Disposable, NetObject):
    _view: View
    CanHaveShape = always("bool", True)

    def SetCropShape(self, boundary: CurveLoop) -> None:
        """The crop becomes the rectangle around it."""
        box = self._view.CropBox
        points = [box.Transform.Inverse.OfPoint(point) for curve in boundary for point in curve.Tessellate()]
        across, up = [point.X for point in points], [point.Y for point in points]
        box.Min, box.Max = XYZ(min(across), min(up), box.Min.Z), XYZ(max(across), max(up), box.Max.Z)
        self._view.CropBox, self._view.CropBoxActive = box, True


class View(ViewGraphics):
    Scale = parameter("VIEW_SCALE", "int")
    DetailLevel = parameter("VIEW_DETAIL_LEVEL", "ViewDetailLevel")
    Discipline = parameter("VIEW_DISCIPLINE", "ViewDiscipline")
    DisplayStyle = parameter("MODEL_GRAPHICS_STYLE", "DisplayStyle")
    ViewTemplateId = parameter("VIEW_TEMPLATE", "ElementId")
    CropBoxActive = parameter("VIEWER_CROP_REGION", "bool")
    CropBoxVisible = parameter("VIEWER_CROP_REGION_VISIBLE", "bool")
    IsAssemblyView = always("bool", False)

    def _fact(self, name: str) -> Any:
        return self._ask("viewFacts").get(name)

    def _annotate(self, class_name: str, kind: ElementType, point: XYZ, subject: Element | None = None) -> Element:
        if self.IsTemplate or str(self.ViewType) == "Schedule":
            raise revit_error("Argument", "A view template or a schedule cannot hold annotations.")
        category = kind._ask("category") or "OST_TextNotes"
        links = {"typeId": kind._id, "ownerViewId": self._id} | ({"subjectId": subject._id} if subject else {})
        return self.Document._create(
            class_name, category, location={"point": coordinates(point), "rotation": 0}, **links
        )

    def _is_drawing(self) -> bool:
        return str(self.ViewType) not in ("Schedule", "DrawingSheet")

    @property
    def ViewType(self) -> ViewType:
        return member("ViewType", self._fact("type"))

    @property
    def Title(self) -> str:
        return f"{self._related('typeId').FamilyName}: {self.Name}"

    @property
    def GenLevel(self) -> Level:
        return self.Document._element(self._fact("levelId"))

    @property
    def SketchPlane(self) -> SketchPlane:
        return self.GenLevel and self.Document._of_class("SketchPlane")[0]

    @property
    def IsTemplate(self) -> bool:
        return self._fact("isTemplate")

    @property
    def CanBePrinted(self) -> bool:
        return not self.IsTemplate and str(self.ViewType) != "Schedule"

    @property
    def CropBox(self) -> BoundingBoxXYZ:
        return to_box(self._ask("crop", False))

    @CropBox.setter
    def CropBox(self, value: BoundingBoxXYZ) -> None:
        """As in Revit, the view keeps its own transform."""
        self._put("CropBox", self._ask("crop", False) | {"min": coordinates(value.Min), "max": coordinates(value.Max)})

    def GetCropRegionShapeManager(self) -> ViewCropRegionShapeManager:
        return make(ViewCropRegionShapeManager, _view=self)

    @property
    def Outline(self) -> BoundingBoxUV:
        if str(self.ViewType) == "DrawingSheet":
            box, scale = to_box(self._ask("paperBox")), 1
        else:
            box, scale = to_box(self._ask("crop", True)), self.Scale
        return make(
            BoundingBoxUV, Min=UV(box.Min.X / scale, box.Min.Y / scale), Max=UV(box.Max.X / scale, box.Max.Y / scale)
        )

    def _place(self) -> Transform:
        frame = self._get("CropBox")
        if frame:
            return to_box(frame).Transform
        height = self.GenLevel.Elevation if self.GenLevel else 0
        return Transform.CreateTranslation(XYZ(0, 0, height))

    @property
    def Origin(self) -> XYZ:
        return self._place().Origin

    @property
    def RightDirection(self) -> XYZ:
        return self._place().BasisX

    @property
    def UpDirection(self) -> XYZ:
        return self._place().BasisY

    @property
    def ViewDirection(self) -> XYZ:
        return self._place().BasisZ

    def CanModifyDetailLevel(self) -> bool:
        return self._is_drawing() and not self._required("VIEW_DETAIL_LEVEL").IsReadOnly

    def CanModifyDisplayStyle(self) -> bool:
        return self._is_drawing() and not self._required("MODEL_GRAPHICS_STYLE").IsReadOnly

    def HasDetailLevel(self) -> bool:
        return self._is_drawing()

    def HasViewDiscipline(self) -> bool:
        return self._is_drawing()

    @staticmethod
    def IsValidViewScale(viewScale: int) -> bool:
        return 1 <= viewScale <= 24_000

    def CanViewBeDuplicated(self, duplicateOption: ViewDuplicateOption) -> bool:
        is_plain = str(duplicateOption) == "Duplicate" and str(self.ViewType) == "Schedule"
        is_dependent_3d = str(duplicateOption) == "AsDependent" and str(self.ViewType) in ("ThreeD", "DraftingView")
        return not self.IsTemplate and (is_plain or self._is_drawing()) and not is_dependent_3d

    def Duplicate(self, duplicateOption: ViewDuplicateOption) -> ElementId:
        if not self.CanViewBeDuplicated(duplicateOption):
            raise revit_error("InvalidOperation", "View cannot be duplicated.")
        return to_id(self._ask("duplicateView", str(duplicateOption)))

    def GetPrimaryViewId(self) -> ElementId:
        return to_id(self._fact("primaryId"))

    def GetDependentViewIds(self) -> ICollection[ElementId]:
        return id_list(self._ask("dependentViews"))

    def GetPlacementOnSheetStatus(self) -> ViewPlacementOnSheetStatus:
        can_be = not self.IsTemplate and str(self.ViewType) != "DrawingSheet"
        status = "CompletelyPlaced" if self._ask("viewports") else "NotPlaced" if can_be else "NotApplicable"
        return member("ViewPlacementOnSheetStatus", status)

    def IsViewValidForTemplateCreation(self) -> bool:
        return not self.IsTemplate and str(self.ViewType) != "DrawingSheet"

    def CreateViewTemplate(self) -> View:
        if not self.IsViewValidForTemplateCreation():
            raise revit_error("InvalidOperation", "The view is not valid for view template creation.")
        return self.Document._element(self._ask("duplicateView", "Template"))

    def IsValidViewTemplate(self, templateId: ElementId) -> bool:
        template = self.Document.GetElement(templateId)
        if template is None:
            return templateId.Value == -1
        return isinstance(template, View) and template.IsTemplate and template._is_drawing() == self._is_drawing()

    def ApplyViewTemplateParameters(self, otherView: View) -> None:
        self._ask("applyTemplate", otherView._id)

    def GetTemplateParameterIds(self) -> IList[ElementId]:
        return id_list(member("BuiltInParameter", name).value__ for name in _TEMPLATE_SETTINGS.split())

    def GetNonControlledTemplateParameterIds(self) -> ICollection[ElementId]:
        return id_list(self._get("NotControlled") or [])

    def SetNonControlledTemplateParameterIds(self, newSet: ICollection[ElementId]) -> None:
        self._put("NotControlled", values_of(newSet))

    def Print(self) -> None:
        self.Document._ask("block", "print")


def create_view(document: Document, type_id: ElementId, families: str, **facts: object) -> View:
    """`families` are those that the type may be of, separated by spaces."""
    return document._element(
        document._ask("createView", {"typeId": type_id.Value, "families": families.split(), **facts})
    )


def set_frame(view: View, box: BoundingBoxXYZ) -> None:
    view._put("CropBox", frame_of(box))
    view.CropBoxActive = view.CropBoxVisible = True
