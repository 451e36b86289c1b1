"""Plans, sections, elevations, 3D views and drafting views."""

from __future__ import annotations

from .boxes import BoundingBoxXYZ, frame_of, to_box, to_transform
from .elements import Element
from .errors import revit_error
from .host import note
from .ids import to_id
from .net import Disposable, NetObject, hold, make
from .stored import always, setting
from .views import View, create_view, set_frame
from .xyz import XYZ, coordinates, to_xyz


class PlanViewRange(Disposable, NetObject):
    _offsets: dict[str, float]
    _levels: dict[str, int]

    def GetOffset(self, planViewPlane: PlanViewPlane) -> float:
        return float(self._offsets.get(str(planViewPlane), 0))

    def SetOffset(self, planViewPlane: PlanViewPlane, offset: float) -> None:
        self._offsets[str(planViewPlane)] = offset

    def GetLevelId(self, planViewPlane: PlanViewPlane) -> ElementId:
        return to_id(self._levels.get(str(planViewPlane), self._levels["own"]))

    def SetLevelId(self, planViewPlane: PlanViewPlane, id: ElementId) -> None:
        self._levels[str(planViewPlane)] = id.Value


class ViewPlan(View):
    def GetViewRange(self) -> PlanViewRange:
        note("invented", "view ranges")
        usual = {"_offsets": {"CutPlane": 4, "TopClipPlane": 7.5}, "_levels": {"own": self._fact("levelId")}}
        return make(PlanViewRange, **(self._get("ViewRange") or usual))

    def SetViewRange(self, planViewRange: PlanViewRange) -> None:
        self._put("ViewRange", vars(planViewRange))
        note("skipped", "view ranges")

    @staticmethod
    def Create(document: Document, viewFamilyTypeId: ElementId, levelId: ElementId) -> ViewPlan:
        return create_view(document, viewFamilyTypeId, "FloorPlan CeilingPlan StructuralPlan", levelId=levelId.Value)


class ViewDrafting(View):
    @staticmethod
    def Create(document: Document, viewFamilyTypeId: ElementId) -> ViewDrafting:
        return create_view(document, viewFamilyTypeId, "Drafting")


class ViewSection(View):
    @staticmethod
    def CreateSection(document: Document, viewFamilyTypeId: ElementId, sectionBox: BoundingBoxXYZ) -> ViewSection:
        return _create_section(document, viewFamilyTypeId, "Section", sectionBox)

    @staticmethod
    def CreateDetail(document: Document, viewFamilyTypeId: ElementId, sectionBox: BoundingBoxXYZ) -> ViewSection:
        return _create_section(document, viewFamilyTypeId, "Detail", sectionBox)

    @staticmethod
    def CreateCallout(
        document: Document, parentViewId: ElementId, viewFamilyTypeId: ElementId, point1: XYZ, point2: XYZ
    ) -> View:
        parent = document._argument(parentViewId, "View")
        box = parent.CropBox
        a, b = (box.Transform.Inverse.OfPoint(each) for each in (point1, point2))
        box.Min, box.Max = XYZ(min(a.X, b.X), min(a.Y, b.Y), box.Min.Z), XYZ(max(a.X, b.X), max(a.Y, b.Y), box.Max.Z)
        family = parent._related("typeId").ViewFamily
        is_alike = document._argument(viewFamilyTypeId, "ViewFamilyType").ViewFamily == family
        level = {"levelId": parent.GenLevel._id} if is_alike and parent.GenLevel else {}
        view = create_view(document, viewFamilyTypeId, f"{family} Detail", **level)
        set_frame(view, box)
        return view


class ElevationMarker(Element):
    MaximumViewCount = always("int", 4)

    @staticmethod
    def CreateElevationMarker(
        document: Document, viewFamilyTypeId: ElementId, origin: XYZ, initialViewScale: int
    ) -> ElevationMarker:
        facts = {"type": viewFamilyTypeId.Value, "origin": coordinates(origin), "scale": initialViewScale}
        return document._create("ElevationMarker", "OST_Elev", settings=facts)

    def IsAvailableIndex(self, index: int) -> bool:
        return 0 <= index < 4 and self.GetViewId(index).Value == -1

    def GetViewId(self, index: int) -> ElementId:
        view = self.Document._element(self._get(f"view {index}"))
        return view.Id if view else to_id(None)

    def CreateElevation(self, document: Document, viewPlanId: ElementId, index: int) -> ViewSection:
        plan = document._argument(viewPlanId, "ViewPlan")
        if not self.IsAvailableIndex(index):
            raise revit_error("Argument", "index is occupied or out of range.")
        note("invented", "the crop of a new elevation")
        x, y, _ = self._get("origin")
        ahead = (-XYZ.BasisX, XYZ.BasisY, XYZ.BasisX, -XYZ.BasisY)[index]
        box = make(BoundingBoxXYZ, _Min=XYZ(-20, 0, 0), _Max=XYZ(20, 12, 30))
        box.Transform = to_transform(XYZ(x, y, plan.Origin.Z), [XYZ.BasisZ.CrossProduct(ahead), XYZ.BasisZ, ahead])
        view = _create_section(document, to_id(self._get("type")), "Elevation", box)
        view.Scale = self._get("scale")
        self._put(f"view {index}", view._id)
        return view


class ViewOrientation3D(Disposable, NetObject):
    EyePosition: XYZ
    UpDirection: XYZ
    ForwardDirection: XYZ

    def __init__(self, eyePosition: XYZ, upDirection: XYZ, forwardDirection: XYZ) -> None:
        up, forward = upDirection.Normalize(), forwardDirection.Normalize()
        if abs(up.DotProduct(forward)) > 1e-6:
            raise revit_error("ArgumentsInconsistent", "upDirection and forwardDirection are not perpendicular.")
        hold(self, EyePosition=eyePosition, UpDirection=up, ForwardDirection=forward)


class View3D(View):
    IsSectionBoxActive = setting("IsSectionBoxActive", "bool", False)
    IsPerspective = always("bool", False)

    @staticmethod
    def CreateIsometric(document: Document, viewFamilyTypeId: ElementId) -> View3D:
        return create_view(document, viewFamilyTypeId, "ThreeDimensional")

    def _place(self) -> Transform:
        sight = self.GetOrientation()
        up, ahead = sight.UpDirection, sight.ForwardDirection
        return to_transform(sight.EyePosition, [ahead.CrossProduct(up), up, -ahead])

    @property
    def IsLocked(self) -> bool:
        return bool(self._get("IsLocked"))

    def SaveOrientationAndLock(self) -> None:
        self._put("IsLocked", True)

    def GetOrientation(self) -> ViewOrientation3D:
        return ViewOrientation3D(*map(to_xyz, self._get("Orientation") or [(0, 0, 0), (-1, 1, 2), (-1, 1, -1)]))

    def SetOrientation(self, newViewOrientation3D: ViewOrientation3D) -> None:
        sight = newViewOrientation3D
        self._put(
            "Orientation",
            [coordinates(each) for each in (sight.EyePosition, sight.UpDirection, sight.ForwardDirection)],
        )

    def GetSectionBox(self) -> BoundingBoxXYZ:
        frame = self._get("SectionBox")
        return to_box(frame) if frame else make(BoundingBoxXYZ, _Enabled=False)

    def SetSectionBox(self, boundingBoxXYZ: BoundingBoxXYZ) -> None:
        _require_volume(boundingBoxXYZ)
        self._put("SectionBox", frame_of(boundingBoxXYZ))
        self.IsSectionBoxActive = True


def _create_section(document: Document, type_id: ElementId, family: str, box: BoundingBoxXYZ) -> ViewSection:
    """The box looks along its Z axis, and a view's own Z axis points back at the viewer."""
    _require_volume(box)
    place = box.Transform
    ahead, up = place.BasisZ, place.BasisY
    if abs(ahead.DotProduct(up)) > 1e-6 or not (ahead.IsUnitLength() and up.IsUnitLength()):
        raise revit_error("Argument", "The transform of the BoundingBoxXYZ is not orthonormal.")
    crop = make(
        BoundingBoxXYZ, _Min=XYZ(-box.Max.X, box.Min.Y, box.Min.Z - box.Max.Z), _Max=XYZ(-box.Min.X, box.Max.Y, 0)
    )
    crop.Transform = to_transform(place.OfPoint(XYZ(0, 0, box.Min.Z)), [ahead.CrossProduct(up), up, -ahead])
    view = create_view(document, type_id, family)
    set_frame(view, crop)
    return view


def _require_volume(box: BoundingBoxXYZ) -> None:
    if not all(size > 0 for size in coordinates(box.Max - box.Min)):
        raise revit_error("Argument", "The BoundingBoxXYZ is empty.")
