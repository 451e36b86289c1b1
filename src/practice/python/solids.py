"""`get_Geometry`, as far as a take-off needs it: one solid for the whole element, with a volume and no faces."""

from __future__ import annotations

from collections.abc import Iterator

from .enums import member
from .net import revit_type


class Options(revit_type("DB.APIObject")):
    ComputeReferences: bool = False
    IncludeNonVisibleObjects: bool = False
    DetailLevel: ViewDetailLevel = member("ViewDetailLevel", "Medium")

    def __init__(self) -> None:
        pass


class Solid(revit_type("DB.GeometryObject")):
    Volume: float


class GeometryElement(revit_type("DB.GeometryObject")):
    _solids: list[Solid]

    def __iter__(self) -> Iterator[Solid]:
        return iter(self._solids)
