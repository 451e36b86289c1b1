"""Grids, floors, rooms and family instances, in their simplest forms."""

from __future__ import annotations

from collections.abc import Iterator

from .errors import NotSimulatedError, revit_error
from .geometry import segment, to_curve
from .net import Disposable, NetObject, revit_type
from .xyz import coordinates

_VERTEX_TOLERANCE = 0.0005


class UV(NetObject):
    U: float
    V: float

    def __init__(self, u: float, v: float) -> None:
        self.__dict__.update(U=float(u), V=float(v))


class CurveLoop(Disposable, NetObject):
    def __init__(self) -> None:
        self._curves: list[Curve] = []

    def __iter__(self) -> Iterator[Curve]:
        return iter(self._curves)

    @staticmethod
    def Create(curves: IList[Curve]) -> CurveLoop:
        loop = CurveLoop()
        for curve in curves:
            loop.Append(curve)
        return loop

    def Append(self, curve: Curve) -> None:
        if self._curves and not _follows(self._curves[-1], curve):
            raise revit_error("Argument", "This curve will make the loop discontinuous.")
        self._curves.append(curve)

    def IsOpen(self) -> bool:
        return not (self._curves and _follows(self._curves[-1], self._curves[0]))

    def NumberOfCurves(self) -> int:
        return len(self._curves)

    def GetExactLength(self) -> float:
        return sum(curve.Length for curve in self._curves)


class Grid(revit_type("DB.DatumPlane")):
    @staticmethod
    def Create(document: Document, line: Line) -> Grid:
        return document._element(document._ask("createGrid", segment(line)))

    @property
    def Curve(self) -> Curve:
        return to_curve(self._ask("location"))


class Floor(revit_type("DB.CeilingAndFloor")):
    @staticmethod
    def Create(document: Document, profile: IList[CurveLoop], floorTypeId: ElementId, levelId: ElementId) -> Floor:
        if len(profile) > 1:
            raise NotSimulatedError("A floor with several loops")
        corners = [segment(curve)["start"] for loop in profile for curve in loop]
        if not corners or profile[0].IsOpen() or any(abs(z - corners[0][2]) > _VERTEX_TOLERANCE for _, _, z in corners):
            raise revit_error("Argument", "The profile must be a closed, horizontal loop.")
        return document._element(document._ask("createFloor", corners, floorTypeId.Value, levelId.Value))

    @property
    def FloorType(self) -> FloorType:
        return self._related("typeId")

    @FloorType.setter
    def FloorType(self, value: FloorType) -> None:
        self.ChangeTypeId(value.Id)


class Document(revit_type("Creation.ItemFactoryBase"), full_name="Creation.Document"):
    """`doc.Create`."""

    def _place(self, location: XYZ, symbol: FamilySymbol, host: Element | None, level: Level | None) -> FamilyInstance:
        facts = {
            "point": coordinates(location),
            "typeId": symbol._id,
            "hostId": host and host._id,
            "levelId": level and level._id,
        }
        return symbol.Document._element(symbol.Document._ask("createInstance", facts))

    def NewRoom(self, level: Level, point: UV) -> Room:
        return level.Document._element(level.Document._ask("createRoom", level._id, (point.U, point.V, 0)))

    def NewFamilyInstance(
        self, location: XYZ, symbol: FamilySymbol, level: Level, structuralType: StructuralType
    ) -> FamilyInstance:
        return self._place(location, symbol, None, level)

    def NewFamilyInstance(
        self, location: XYZ, symbol: FamilySymbol, host: Element, structuralType: StructuralType
    ) -> FamilyInstance:
        return self._place(location, symbol, host, None)

    def NewFamilyInstance(
        self, location: XYZ, symbol: FamilySymbol, host: Element, level: Level, structuralType: StructuralType
    ) -> FamilyInstance:
        return self._place(location, symbol, host, level)


def _follows(first: Curve, second: Curve) -> bool:
    return first.GetEndPoint(1).IsAlmostEqualTo(second.GetEndPoint(0), _VERTEX_TOLERANCE)
