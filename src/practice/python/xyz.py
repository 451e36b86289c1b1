from __future__ import annotations

import math

from .errors import revit_error
from .members import static_property
from .net import NetObject, make

TOLERANCE = 1e-9


class XYZ(NetObject):
    X: float
    Y: float
    Z: float

    def __init__(self) -> None:
        self.__dict__.update(X=0.0, Y=0.0, Z=0.0)

    def __init__(self, x: float, y: float, z: float) -> None:
        self.__dict__.update(X=float(x), Y=float(y), Z=float(z))

    def __getitem__(self, index: int) -> float:
        return coordinates(self)[index]

    # An indexer does not make a .NET object iterable.
    __iter__ = None

    def __add__(self, other: XYZ) -> XYZ:
        return self.Add(other)

    def __sub__(self, other: XYZ) -> XYZ:
        return self.Subtract(other)

    def __mul__(self, value: float) -> XYZ:
        return self.Multiply(value)

    __rmul__ = __mul__

    def __truediv__(self, value: float) -> XYZ:
        return self.Divide(value)

    def __neg__(self) -> XYZ:
        return self.Negate()

    @static_property
    def Zero() -> XYZ:
        return XYZ(0, 0, 0)

    @static_property
    def BasisX() -> XYZ:
        return XYZ(1, 0, 0)

    @static_property
    def BasisY() -> XYZ:
        return XYZ(0, 1, 0)

    @static_property
    def BasisZ() -> XYZ:
        return XYZ(0, 0, 1)

    def Add(self, source: XYZ) -> XYZ:
        return to_xyz((self.X + source.X, self.Y + source.Y, self.Z + source.Z))

    def Subtract(self, source: XYZ) -> XYZ:
        return to_xyz((self.X - source.X, self.Y - source.Y, self.Z - source.Z))

    def Multiply(self, value: float) -> XYZ:
        return to_xyz((self.X * value, self.Y * value, self.Z * value))

    def Divide(self, value: float) -> XYZ:
        if value == 0:
            raise revit_error("Argument", "The divisor cannot be zero.")
        return to_xyz((self.X / value, self.Y / value, self.Z / value))

    def Negate(self) -> XYZ:
        return self.Multiply(-1)

    def DotProduct(self, source: XYZ) -> float:
        return self.X * source.X + self.Y * source.Y + self.Z * source.Z

    def CrossProduct(self, source: XYZ) -> XYZ:
        (a, b, c), (x, y, z) = coordinates(self), coordinates(source)
        return to_xyz((b * z - c * y, c * x - a * z, a * y - b * x))

    def GetLength(self) -> float:
        return math.hypot(self.X, self.Y, self.Z)

    def DistanceTo(self, source: XYZ) -> float:
        return math.dist(coordinates(self), coordinates(source))

    def Normalize(self) -> XYZ:
        return XYZ.Zero if self.IsZeroLength() else self.Divide(self.GetLength())

    def AngleTo(self, source: XYZ) -> float:
        return math.atan2(self.CrossProduct(source).GetLength(), self.DotProduct(source))

    def IsZeroLength(self) -> bool:
        return self.GetLength() < TOLERANCE

    def IsUnitLength(self) -> bool:
        return abs(self.GetLength() - 1) < TOLERANCE

    def IsAlmostEqualTo(self, source: XYZ, tolerance: float = TOLERANCE) -> bool:
        return self.DistanceTo(source) <= tolerance

    def ToString(self) -> str:
        return f"({self.X:.9f}, {self.Y:.9f}, {self.Z:.9f})"


def to_xyz(point: tuple[float, float, float]) -> XYZ:
    x, y, z = point
    return make(XYZ, X=float(x), Y=float(y), Z=float(z))


def coordinates(point: XYZ) -> tuple[float, float, float]:
    return point.X, point.Y, point.Z
