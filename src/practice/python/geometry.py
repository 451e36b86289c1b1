"""Lines, arcs and loops of them."""

from __future__ import annotations

import math
from collections.abc import Iterator

from .boxes import Transform
from .errors import NotSimulatedError, revit_error
from .generics import net_list
from .ids import RevitSet
from .net import Disposable, NetObject, make, revit_type
from .xyz import XYZ, coordinates, to_xyz

SHORT_CURVE_TOLERANCE = 0.00256026455729167

_VERTEX_TOLERANCE = 0.0005
_ARC_STEPS = 48


class IntersectionResult(revit_type("DB.APIObject")):
    XYZPoint: XYZ
    Distance: float
    Parameter: float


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
        if normalized and not (self.IsBound and 0 <= parameter <= 1):
            raise revit_error(
                "ArgumentsInconsistent", "A normalized parameter needs a bound curve, and must be from 0 to 1."
            )
        if isinstance(self, Line):
            return self.Origin + self.Direction * (parameter * self.Length if normalized else parameter)
        angle = parameter * self.Length / self.Radius if normalized else parameter
        return Transform.CreateRotationAtPoint(self.Normal, angle, self.Center).OfPoint(self.GetEndPoint(0))

    def Tessellate(self) -> IList[XYZ]:
        steps = 1 if isinstance(self, Line) else _ARC_STEPS
        return net_list(XYZ, [self.Evaluate(step / steps, True) for step in range(steps + 1)])

    def Project(self, point: XYZ) -> IntersectionResult:
        if not isinstance(self, Line):
            raise NotSimulatedError("Arc.Project")
        along = (point - self.Origin).DotProduct(self.Direction)
        along = min(max(along, 0.0), self.Length) if self.IsBound else along
        nearest = self.Evaluate(along, False)
        return make(IntersectionResult, XYZPoint=nearest, Distance=nearest.DistanceTo(point), Parameter=along)

    def Distance(self, point: XYZ) -> float:
        return self.Project(point).Distance

    def CreateReversed(self) -> Curve:
        return self._through(self.GetEndPoint(1), self.GetEndPoint(0), self.Evaluate(0.5, True))

    def CreateTransformed(self, transform: Transform) -> Curve:
        return self._through(*(transform.OfPoint(self.Evaluate(share, True)) for share in (0, 1, 0.5)))

    def Clone(self) -> Curve:
        return self

    def _through(self, start: XYZ, end: XYZ, middle: XYZ) -> Curve:
        return Line.CreateBound(start, end) if isinstance(self, Line) else _arc(start, end, middle)


class Line(Curve):
    Origin: XYZ
    Direction: XYZ

    @staticmethod
    def CreateBound(endpoint1: XYZ, endpoint2: XYZ) -> Line:
        length = endpoint1.DistanceTo(endpoint2)
        if not length >= SHORT_CURVE_TOLERANCE:
            raise revit_error("ArgumentsInconsistent", "Curve length is too small for Revit's tolerance.")
        direction = (endpoint2 - endpoint1) / length
        return make(Line, _ends=(endpoint1, endpoint2), Length=length, Origin=endpoint1, Direction=direction)

    @staticmethod
    def CreateUnbound(origin: XYZ, direction: XYZ) -> Line:
        if direction.IsZeroLength():
            raise revit_error("ArgumentOutOfRange", "The direction has zero length.")
        return make(Line, _ends=None, Origin=origin, Direction=direction.Normalize())


class Arc(Curve):
    Center: XYZ
    Normal: XYZ
    Radius: float

    @staticmethod
    def Create(end0: XYZ, end1: XYZ, pointOnArc: XYZ) -> Arc:
        return _arc(end0, end1, pointOnArc)

    @staticmethod
    def Create(center: XYZ, radius: float, startAngle: float, endAngle: float, xAxis: XYZ, yAxis: XYZ) -> Arc:
        if endAngle - startAngle >= 2 * math.pi - 1e-9:
            raise NotSimulatedError("A whole circle")
        angles = (startAngle, endAngle, (startAngle + endAngle) / 2)
        return _arc(*(center + (xAxis * math.cos(each) + yAxis * math.sin(each)) * radius for each in angles))


class CurveArray(RevitSet, revit_type("DB.APIObject")):
    def __init__(self) -> None:
        self._items = []

    def Append(self, item: Curve) -> None:
        self._items.append(item)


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


def _arc(start: XYZ, end: XYZ, through: XYZ) -> Arc:
    a, b = start - through, end - through
    normal = b.CrossProduct(a)
    if normal.IsZeroLength():
        raise revit_error("ArgumentsInconsistent", "The three points lie on one line.")
    towards = (a * b.DotProduct(b) - b * a.DotProduct(a)).CrossProduct(normal) / (2 * normal.DotProduct(normal))
    radius = towards.GetLength()
    sizes = {"Radius": radius, "Length": radius * 2 * (math.pi - a.AngleTo(b))}
    return make(Arc, _ends=(start, end), Center=through + towards, Normal=normal.Normalize(), **sizes)


def _follows(first: Curve, second: Curve) -> bool:
    return first.GetEndPoint(1).IsAlmostEqualTo(second.GetEndPoint(0), _VERTEX_TOLERANCE)


def corners_of(loop: CurveLoop) -> list[tuple[float, float, float]]:
    corners = [coordinates(point) for curve in loop for point in list(curve.Tessellate())[:-1]]
    if loop.IsOpen() or any(abs(z - corners[0][2]) > _VERTEX_TOLERANCE for _, _, z in corners):
        raise revit_error("Argument", "The profile must be a closed, horizontal loop.")
    return corners


def to_curve(location: dict) -> Curve:
    start, end = to_xyz(location["start"]), to_xyz(location["end"])
    return _arc(start, end, to_xyz(location["mid"])) if location.get("mid") else Line.CreateBound(start, end)


def segment(curve: Curve) -> dict[str, object]:
    ends = {"start": coordinates(curve.GetEndPoint(0)), "end": coordinates(curve.GetEndPoint(1))}
    return ends if isinstance(curve, Line) else {**ends, "mid": coordinates(curve.Evaluate(0.5, True))}
