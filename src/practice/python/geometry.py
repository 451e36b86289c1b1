from __future__ import annotations

from .errors import NotSimulatedError, revit_error
from .net import Disposable, NetObject, make, revit_type
from .xyz import XYZ, coordinates, to_xyz

SHORT_CURVE_TOLERANCE = 0.00256026455729167


class Curve(revit_type("DB.GeometryObject")):
    _ends: tuple[XYZ, XYZ] | None
    Length: float

    @property
    def IsBound(self) -> bool:
        return self._ends is not None

    @property
    def ApproximateLength(self) -> float:
        return self.Length

    def GetEndPoint(self, index: int) -> XYZ:
        if self._ends is None:
            raise revit_error("Argument", "The input curve is not bound.")
        if index not in (0, 1):
            raise revit_error("ArgumentOutOfRange", "The index must be 0 or 1.")
        return self._ends[index]

    def Evaluate(self, parameter: float, normalized: bool) -> XYZ:
        if not isinstance(self, Line):
            raise NotSimulatedError("Arc.Evaluate")
        if normalized and not (self.IsBound and 0 <= parameter <= 1):
            raise revit_error(
                "ArgumentsInconsistent", "A normalized parameter needs a bound curve, and must be from 0 to 1."
            )
        return self.Origin + self.Direction * (parameter * self.Length if normalized else parameter)


class Line(Curve):
    Origin: XYZ
    Direction: XYZ

    @staticmethod
    def CreateBound(endpoint1: XYZ, endpoint2: XYZ) -> Line:
        length = endpoint1.DistanceTo(endpoint2)
        if not length >= SHORT_CURVE_TOLERANCE:
            raise revit_error("ArgumentsInconsistent", "Curve length is too small for Revit's tolerance.")
        return make(
            Line,
            _ends=(endpoint1, endpoint2),
            Length=length,
            Origin=endpoint1,
            Direction=(endpoint2 - endpoint1) / length,
        )

    @staticmethod
    def CreateUnbound(origin: XYZ, direction: XYZ) -> Line:
        if direction.IsZeroLength():
            raise revit_error("ArgumentOutOfRange", "The direction has zero length.")
        return make(Line, _ends=None, Origin=origin, Direction=direction.Normalize())


class BoundingBoxXYZ(revit_type("DB.APIObject")):
    Min: XYZ = XYZ(-100, -100, -100)
    Max: XYZ = XYZ(100, 100, 100)

    def __init__(self) -> None:
        pass


class Outline(Disposable, NetObject):
    MinimumPoint: XYZ = XYZ.Zero
    MaximumPoint: XYZ = XYZ.Zero

    def __init__(self, minimumPoint: XYZ, maximumPoint: XYZ) -> None:
        self.MinimumPoint = minimumPoint
        self.MaximumPoint = maximumPoint

    @property
    def IsEmpty(self) -> bool:
        return any(low > high for low, high in zip(coordinates(self.MinimumPoint), coordinates(self.MaximumPoint)))


def to_curve(location: dict[str, object]) -> Curve:
    start, end = to_xyz(location["start"]), to_xyz(location["end"])
    if location.get("mid"):
        return make(revit_type("DB.Arc"), _ends=(start, end), Length=float(location["length"]))
    return Line.CreateBound(start, end)


def segment(curve: Curve) -> dict[str, object]:
    if not isinstance(curve, Line):
        raise NotSimulatedError("A wall that is not straight")
    return {"start": coordinates(curve.GetEndPoint(0)), "end": coordinates(curve.GetEndPoint(1))}
