from __future__ import annotations

from .elements import Element
from .enums import member
from .errors import NotSimulatedError
from .generics import IList, net_list
from .geometry import to_curve
from .ids import to_id
from .net import Disposable, NetObject, make
from .stored import parameter


class SpatialElementBoundaryOptions(Disposable, NetObject):
    SpatialElementBoundaryLocation: SpatialElementBoundaryLocation = member("SpatialElementBoundaryLocation", "Finish")
    StoreFreeBoundaryFaces: bool = False

    def __init__(self) -> None:
        pass


class BoundarySegment(Disposable, NetObject):
    ElementId: ElementId
    LinkElementId: ElementId
    _line: dict

    def GetCurve(self) -> Curve:
        return to_curve(self._line)


class SpatialElement(Element):
    Number = parameter("ROOM_NUMBER")
    Area = parameter("ROOM_AREA", "float", can_set=False)
    Perimeter = parameter("ROOM_PERIMETER", "float", can_set=False)

    @property
    def Level(self) -> Level:
        return self._related("levelId")

    def GetBoundarySegments(self, options: SpatialElementBoundaryOptions) -> IList[IList[BoundarySegment]]:
        where = str(options.SpatialElementBoundaryLocation)
        if where.startswith("Core"):
            raise NotSimulatedError("A boundary along the core of walls, which the IFC file does not give,")
        self.Document._ask("readRoomSize", self._id)
        loops = (
            [make(BoundarySegment, ElementId=to_id(side["id"]), LinkElementId=to_id(None), _line=side) for side in loop]
            for loop in self._ask("boundary", where == "Center")
        )
        return net_list(IList[BoundarySegment], [net_list(BoundarySegment, loop) for loop in loops])


class Room(SpatialElement):
    Volume = parameter("ROOM_VOLUME", "float", can_set=False)
    UnboundedHeight = parameter("ROOM_HEIGHT", "float", can_set=False)
    BaseOffset = parameter("ROOM_LOWER_OFFSET", "float")
    LimitOffset = parameter("ROOM_UPPER_OFFSET", "float")

    @property
    def UpperLimit(self) -> Level:
        return self.Document.GetElement(self._required("ROOM_UPPER_LEVEL").AsElementId())

    @UpperLimit.setter
    def UpperLimit(self, value: Level) -> None:
        self._required("ROOM_UPPER_LEVEL").Set(value.Id)

    def IsPointInRoom(self, point: XYZ) -> bool:
        room = self.Document.GetRoomAtPoint(point)
        return room is not None and room._id == self._id
