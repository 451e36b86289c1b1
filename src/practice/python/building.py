"""Levels, grids, walls, floors and the other system families."""

from __future__ import annotations

from .elements import Element
from .enums import member
from .errors import NotSimulatedError
from .geometry import corners_of, segment, to_curve
from .ids import id_list, to_id
from .layers import HostObjAttributes
from .net import NetObject, revit_type
from .stored import always, parameter
from .xyz import to_xyz

_DEFAULT_WALL_HEIGHT = 10.0


class Level(revit_type("DB.DatumPlane")):
    Elevation = parameter("LEVEL_ELEV", "float")
    ProjectElevation = parameter("LEVEL_ELEV", "float", can_set=False)

    @staticmethod
    def Create(document: Document, elevation: float) -> Level:
        return document._element(document._ask("createLevel", elevation))

    def FindAssociatedPlanViewId(self) -> ElementId:
        return to_id(self._ask("planOf"))


class Grid(revit_type("DB.DatumPlane")):
    @staticmethod
    def Create(document: Document, line: Line) -> Grid:
        return document._element(document._ask("createGrid", segment(line)))

    @staticmethod
    def Create(document: Document, arc: Arc) -> Grid:
        return document._element(document._ask("createGrid", segment(arc)))

    @property
    def Curve(self) -> Curve:
        return to_curve(self._ask("location"))

    @property
    def IsCurved(self) -> bool:
        return bool(self._ask("location").get("mid"))


class WallType(HostObjAttributes):
    Function = parameter("FUNCTION_PARAM", "WallFunction")
    Width = parameter("WALL_ATTR_WIDTH_PARAM", "float", can_set=False)

    @property
    def Kind(self) -> WallKind:
        is_curtain = self._ask("field", "isCurtain")
        return member(
            "WallKind", "Curtain" if is_curtain else "Stacked" if self.FamilyName == "Stacked Wall" else "Basic"
        )


class FloorType(HostObjAttributes):
    @property
    def IsFoundationSlab(self) -> bool:
        return self._ask("category") == "OST_StructuralFoundation"


class HostObject(Element):
    def FindInserts(
        self,
        addRectOpenings: bool,
        includeShadows: bool,
        includeEmbeddedWalls: bool,
        includeSharedEmbeddedInserts: bool,
    ) -> IList[ElementId]:
        return id_list(self._ask("inserts"))


class Wall(HostObject):
    IsStackedWall = always("bool", False)
    IsStackedWallMember = always("bool", False, "stacked walls")

    @staticmethod
    def Create(document: Document, curve: Curve, levelId: ElementId, structural: bool) -> Wall:
        wall_type = to_id(document._ask("defaultType", "WallType"))
        return Wall.Create(document, curve, wall_type, levelId, _DEFAULT_WALL_HEIGHT, 0, False, structural)

    @staticmethod
    def Create(
        document: Document,
        curve: Curve,
        wallTypeId: ElementId,
        levelId: ElementId,
        height: float,
        offset: float,
        flip: bool,
        structural: bool,
    ) -> Wall:
        facts = {"typeId": wallTypeId.Value, "levelId": levelId.Value, "height": height, "offset": offset}
        flags = {"isFlipped": bool(flip), "structural": bool(structural)}
        return document._element(document._ask("createWall", segment(curve) | facts | flags))

    @property
    def WallType(self) -> WallType:
        return self._related("typeId")

    @WallType.setter
    def WallType(self, value: WallType) -> None:
        self.ChangeTypeId(value.Id)

    @property
    def Width(self) -> float:
        return self.WallType.Width

    @property
    def Orientation(self) -> XYZ:
        return to_xyz(self._ask("orientation"))

    @property
    def Flipped(self) -> bool:
        return self._ask("isFlipped")

    @property
    def CurtainGrid(self) -> CurtainGrid:
        if str(self.WallType.Kind) == "Curtain":
            raise NotSimulatedError("The grid of a curtain wall")
        return None

    def Flip(self) -> None:
        self._ask("flipWall")


class WallUtils(NetObject):
    """No wall is ever joined here, so this is only remembered."""

    @staticmethod
    def DisallowWallJoinAtEnd(wall: Wall, end: int) -> None:
        wall._put(f"no join {end}", True)

    @staticmethod
    def AllowWallJoinAtEnd(wall: Wall, end: int) -> None:
        wall._put(f"no join {end}", False)

    @staticmethod
    def IsWallJoinAllowedAtEnd(wall: Wall, end: int) -> bool:
        return not wall._get(f"no join {end}", "which wall ends may join")


class Floor(revit_type("DB.CeilingAndFloor")):
    @staticmethod
    def Create(document: Document, profile: IList[CurveLoop], floorTypeId: ElementId, levelId: ElementId) -> Floor:
        return _create_slab(document, "Floor", profile, floorTypeId, levelId)

    @staticmethod
    def Create(
        document: Document,
        profile: IList[CurveLoop],
        floorTypeId: ElementId,
        levelId: ElementId,
        isStructural: bool,
        slopeArrow: None,
        slope: float,
    ) -> Floor:
        floor = _create_slab(document, "Floor", profile, floorTypeId, levelId)
        floor._required("FLOOR_PARAM_IS_STRUCTURAL").Set(int(isStructural))
        return floor

    @staticmethod
    def GetDefaultFloorType(document: Document, isFoundation: bool) -> ElementId:
        if not isFoundation:
            return to_id(document._ask("defaultType", "FloorType"))
        return next((each.Id for each in document._of_class("FloorType") if each.IsFoundationSlab), to_id(None))

    @property
    def FloorType(self) -> FloorType:
        return self._related("typeId")

    @FloorType.setter
    def FloorType(self, value: FloorType) -> None:
        self.ChangeTypeId(value.Id)


class Ceiling(revit_type("DB.CeilingAndFloor")):
    @staticmethod
    def Create(
        document: Document, curveLoops: IList[CurveLoop], ceilingTypeId: ElementId, levelId: ElementId
    ) -> Ceiling:
        return _create_slab(document, "Ceiling", curveLoops, ceilingTypeId, levelId)


class RoofBase(HostObject):
    @property
    def RoofType(self) -> RoofType:
        return self._related("typeId")

    @RoofType.setter
    def RoofType(self, value: RoofType) -> None:
        self.ChangeTypeId(value.Id)


class Stairs(Element):
    ActualRisersNumber = parameter("STAIRS_ACTUAL_NUM_RISERS", "int", can_set=False)
    ActualRiserHeight = parameter("STAIRS_ACTUAL_RISER_HEIGHT", "float", can_set=False)
    ActualTreadDepth = parameter("STAIRS_ACTUAL_TREAD_DEPTH", "float", can_set=False)

    def GetStairsRuns(self) -> ICollection[ElementId]:
        return id_list(self._ask("parts", "OST_StairsRuns"))

    def GetStairsLandings(self) -> ICollection[ElementId]:
        return id_list(self._ask("parts", "OST_StairsLandings"))


class ProjectInfo(Element):
    Name = parameter("PROJECT_NAME")  # pyright: ignore[reportIncompatibleMethodOverride]
    Number = parameter("PROJECT_NUMBER")
    Address = parameter("PROJECT_ADDRESS")
    ClientName = parameter("CLIENT_NAME")
    Status = parameter("PROJECT_STATUS")
    IssueDate = parameter("PROJECT_ISSUE_DATE")
    Author = parameter("PROJECT_AUTHOR")
    BuildingName = parameter("PROJECT_BUILDING_NAME")
    OrganizationName = parameter("PROJECT_ORGANIZATION_NAME")
    OrganizationDescription = parameter("PROJECT_ORGANIZATION_DESCRIPTION")


def _create_slab(
    document: Document, kind: str, loops: IList[CurveLoop], type_id: ElementId, level_id: ElementId
) -> Element:
    facts = {"className": kind, "typeId": type_id.Value, "levelId": level_id.Value}
    return document._element(document._ask("createSlab", facts | {"loops": [corners_of(loop) for loop in loops]}))
