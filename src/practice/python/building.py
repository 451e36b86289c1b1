"""Walls, levels, rooms, families and the other elements that have members of their own."""

from __future__ import annotations

from collections.abc import Callable

from .categories import category_named
from .elements import Element
from .enums import member
from .errors import NotSimulatedError
from .geometry import segment
from .host import current
from .ids import id_list, to_id
from .layers import HostObjAttributes
from .members import Indexer
from .net import revit_type
from .xyz import XYZ, to_xyz

_DEFAULT_WALL_HEIGHT = 10.0

# An exported room may start at the top of its floor finish, while its furniture stands on the level.
_ABOVE_FLOOR_FINISH = 0.5


def _measure(element: Element, built_in: str) -> float:
    parameter = element._built_in(built_in)
    if parameter is None:
        raise NotSimulatedError(f"{built_in} of element {element._id}, which the IFC file does not give,")
    return parameter.AsDouble()


class Level(revit_type("DB.DatumPlane")):
    @staticmethod
    def Create(document: Document, elevation: float) -> Level:
        return document._element(document._ask("createLevel", elevation))

    @property
    def Elevation(self) -> float:
        return _measure(self, "LEVEL_ELEV")

    @Elevation.setter
    def Elevation(self, value: float) -> None:
        self._built_in("LEVEL_ELEV").Set(float(value))

    @property
    def ProjectElevation(self) -> float:
        return self.Elevation

    def FindAssociatedPlanViewId(self) -> ElementId:
        return to_id(self._ask("planOf"))


class WallType(HostObjAttributes):
    @property
    def Kind(self) -> WallKind:
        return member("WallKind", {"Curtain Wall": "Curtain", "Stacked Wall": "Stacked"}.get(self.FamilyName, "Basic"))

    @property
    def Function(self) -> WallFunction:
        return revit_type("DB.WallFunction")(self._built_in("FUNCTION_PARAM").AsInteger())

    @property
    def Width(self) -> float:
        return _measure(self, "WALL_ATTR_WIDTH_PARAM")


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
    @staticmethod
    def Create(document: Document, curve: Curve, levelId: ElementId, structural: bool) -> Wall:
        return Wall.Create(
            document,
            curve,
            to_id(document._ask("defaultType", "WallType")),
            levelId,
            _DEFAULT_WALL_HEIGHT,
            0,
            False,
            structural,
        )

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
        facts = {
            "typeId": wallTypeId.Value,
            "levelId": levelId.Value,
            "height": height,
            "offset": offset,
            "structural": bool(structural),
        }
        return document._element(document._ask("createWall", segment(curve) | facts))

    @property
    def WallType(self) -> WallType:
        return self._related("typeId")

    @WallType.setter
    def WallType(self, value: WallType) -> None:
        self.ChangeTypeId(value.Id)

    @property
    def Width(self) -> float:
        return self.WallType.Width


class RoofBase(HostObject):
    @property
    def RoofType(self) -> RoofType:
        return self._related("typeId")


class Family(Element):
    @property
    def FamilyCategory(self) -> Category:
        return category_named(self._ask("field", "category"))

    @property
    def FamilyCategoryId(self) -> ElementId:
        return self.FamilyCategory.Id

    def GetFamilySymbolIds(self) -> ISet[ElementId]:
        return id_list(self._ask("ownedBy", "familyId"))


class FamilySymbol(revit_type("DB.InsertableObject")):
    @property
    def Family(self) -> Family:
        return self._related("familyId")

    @property
    def IsActive(self) -> bool:
        return True

    def Activate(self) -> None:
        self.Document._ask("requireTransaction")


class FamilyInstance(revit_type("DB.Instance")):
    def _by_phase(self, find: Callable[[Phase], Room | None]) -> Room | Indexer | None:
        """IronPython sees only the overload that takes a phase."""
        return Indexer(find) if current.engine == "ironpython" else find(self.Document.Phases[0])

    @property
    def Symbol(self) -> FamilySymbol:
        return self._related("typeId")

    @Symbol.setter
    def Symbol(self, value: FamilySymbol) -> None:
        self.ChangeTypeId(value.Id)

    @property
    def Host(self) -> Element:
        return self._related("hostId")

    @property
    def FromRoom(self) -> Room:
        return self._by_phase(self.get_FromRoom)

    @property
    def ToRoom(self) -> Room:
        return self._by_phase(self.get_ToRoom)

    @property
    def Room(self) -> Room:
        return self._by_phase(self.get_Room)

    def get_Room(self, phase: Phase) -> Room:
        location = self._ask("location")
        if self.Host or "point" not in location:
            raise NotSimulatedError("The room of an instance that is hosted, or placed along a curve,")
        return self.Document.GetRoomAtPoint(to_xyz(location["point"]) + XYZ(0, 0, _ABOVE_FLOOR_FINISH))

    def get_FromRoom(self, phase: Phase) -> Room:
        return self.Document._element(self._ask("roomBeside", "fromRoomId"))

    def get_ToRoom(self, phase: Phase) -> Room:
        return self.Document._element(self._ask("roomBeside", "toRoomId"))


class SpatialElement(Element):
    @property
    def Number(self) -> str:
        return self._built_in("ROOM_NUMBER").AsString() or ""

    @Number.setter
    def Number(self, value: str) -> None:
        self._built_in("ROOM_NUMBER").Set(value)

    @property
    def Area(self) -> float:
        return _measure(self, "ROOM_AREA")

    @property
    def Perimeter(self) -> float:
        return _measure(self, "ROOM_PERIMETER")

    @property
    def Level(self) -> Level:
        return self._related("levelId")


class Room(SpatialElement):
    def IsPointInRoom(self, point: XYZ) -> bool:
        room = self.Document.GetRoomAtPoint(point)
        return room is not None and room._id == self._id

    @property
    def Volume(self) -> float:
        return _measure(self, "ROOM_VOLUME")

    @property
    def UnboundedHeight(self) -> float:
        return _measure(self, "ROOM_HEIGHT")


def _text_parameter(built_in: str) -> property:
    def read(self: Element) -> str:
        return self._built_in(built_in).AsString() or ""

    def write(self: Element, value: str) -> None:
        self._built_in(built_in).Set(value)

    return property(read, write)


class ProjectInfo(Element):
    Name = _text_parameter("PROJECT_NAME")
    Number = _text_parameter("PROJECT_NUMBER")
    Address = _text_parameter("PROJECT_ADDRESS")
    ClientName = _text_parameter("CLIENT_NAME")
    Status = _text_parameter("PROJECT_STATUS")
