"""Transforms, planes and boxes."""

from __future__ import annotations

import math

from .members import static_property
from .net import Disposable, NetObject, hold, make, revit_type
from .xyz import XYZ, coordinates, to_xyz


class UV(NetObject):
    U: float
    V: float

    def __init__(self, u: float = 0, v: float = 0) -> None:
        hold(self, U=float(u), V=float(v))

    def __add__(self, other: UV) -> UV:
        return make(UV, U=self.U + other.U, V=self.V + other.V)

    def __sub__(self, other: UV) -> UV:
        return make(UV, U=self.U - other.U, V=self.V - other.V)

    def __mul__(self, value: float) -> UV:
        return make(UV, U=self.U * value, V=self.V * value)

    __rmul__ = __mul__

    def __truediv__(self, value: float) -> UV:
        return make(UV, U=self.U / value, V=self.V / value)


class BoundingBoxUV(Disposable, NetObject):
    Min: UV
    Max: UV


class Transform(revit_type("DB.APIObject")):
    Origin: XYZ = XYZ.Zero
    BasisX: XYZ = XYZ.BasisX
    BasisY: XYZ = XYZ.BasisY
    BasisZ: XYZ = XYZ.BasisZ

    def __init__(self, source: Transform) -> None:
        hold(self, **vars(source))

    def __mul__(self, right: Transform) -> Transform:
        return self.Multiply(right)

    def _axes(self) -> list[XYZ]:
        return [self.BasisX, self.BasisY, self.BasisZ]

    @static_property
    def Identity() -> Transform:
        return make(Transform)

    @staticmethod
    def CreateTranslation(vector: XYZ) -> Transform:
        return make(Transform, _Origin=vector)

    @staticmethod
    def CreateRotation(axis: XYZ, angle: float) -> Transform:
        return Transform.CreateRotationAtPoint(axis, angle, XYZ.Zero)

    @staticmethod
    def CreateRotationAtPoint(axis: XYZ, angle: float, origin: XYZ) -> Transform:
        unit, cos = axis.Normalize(), math.cos(angle)

        def turn(vector: XYZ) -> XYZ:
            return (
                vector * cos
                + unit.CrossProduct(vector) * math.sin(angle)
                + unit * (unit.DotProduct(vector) * (1 - cos))
            )

        return to_transform(origin - turn(origin), [turn(each) for each in Transform.Identity._axes()])

    @property
    def Determinant(self) -> float:
        return self.BasisX.DotProduct(self.BasisY.CrossProduct(self.BasisZ))

    @property
    def IsIdentity(self) -> bool:
        return self.Origin.IsZeroLength() and all(map(XYZ.IsAlmostEqualTo, self._axes(), Transform.Identity._axes()))

    @property
    def Inverse(self) -> Transform:
        x, y, z = self._axes()
        rows = [coordinates(a.CrossProduct(b) / self.Determinant) for a, b in ((y, z), (z, x), (x, y))]
        inverse = to_transform(XYZ.Zero, [to_xyz(column) for column in zip(*rows, strict=True)])
        inverse.Origin = -inverse.OfVector(self.Origin)
        return inverse

    def OfVector(self, vec: XYZ) -> XYZ:
        return self.BasisX * vec.X + self.BasisY * vec.Y + self.BasisZ * vec.Z

    def OfPoint(self, point: XYZ) -> XYZ:
        return self.Origin + self.OfVector(point)

    def Multiply(self, right: Transform) -> Transform:
        return to_transform(self.OfPoint(right.Origin), [self.OfVector(each) for each in right._axes()])


class Plane(revit_type("DB.Surface")):
    Origin: XYZ
    Normal: XYZ

    @staticmethod
    def CreateByNormalAndOrigin(normal: XYZ, origin: XYZ) -> Plane:
        return make(Plane, Origin=origin, Normal=normal.Normalize())


class BoundingBoxXYZ(revit_type("DB.APIObject")):
    Min: XYZ = XYZ(-100, -100, -100)
    Max: XYZ = XYZ(100, 100, 100)
    Enabled: bool = True

    def __init__(self) -> None:
        pass

    @property
    def Transform(self) -> Transform:
        return Transform(vars(self).get("_Transform", Transform.Identity))

    @Transform.setter
    def Transform(self, value: Transform) -> None:
        self._Transform = Transform(value)


class Outline(Disposable, NetObject):
    MinimumPoint: XYZ = XYZ.Zero
    MaximumPoint: XYZ = XYZ.Zero

    def __init__(self, minimumPoint: XYZ, maximumPoint: XYZ) -> None:
        self.MinimumPoint = minimumPoint
        self.MaximumPoint = maximumPoint

    def _ranges(self) -> list[tuple[float, float]]:
        return list(zip(coordinates(self.MinimumPoint), coordinates(self.MaximumPoint), strict=True))

    @property
    def IsEmpty(self) -> bool:
        return any(low > high for low, high in self._ranges())

    def Intersects(self, outline: Outline, tolerance: float) -> bool:
        pairs = zip(self._ranges(), outline._ranges(), strict=True)
        return all(own[0] - tolerance <= other[1] and other[0] <= own[1] + tolerance for own, other in pairs)

    def Contains(self, point: XYZ, tolerance: float) -> bool:
        return self.Intersects(Outline(point, point), tolerance)


def to_transform(origin: XYZ, axes: list[XYZ]) -> Transform:
    return make(Transform, _Origin=origin, _BasisX=axes[0], _BasisY=axes[1], _BasisZ=axes[2])


def to_box(frame: dict) -> BoundingBoxXYZ:
    box = make(BoundingBoxXYZ, _Min=to_xyz(frame["min"]), _Max=to_xyz(frame["max"]))
    if "axes" in frame:
        box.Transform = to_transform(to_xyz(frame["origin"]), [to_xyz(each) for each in frame["axes"]])
    return box


def frame_of(box: BoundingBoxXYZ) -> dict[str, object]:
    """The box as model/views.ts has it."""
    place = box.Transform
    corners = {"min": coordinates(box.Min), "max": coordinates(box.Max)}
    return {**corners, "origin": coordinates(place.Origin), "axes": [coordinates(each) for each in place._axes()]}
