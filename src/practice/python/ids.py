from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import total_ordering
from typing import Any

from .errors import revit_error
from .generics import List, net_list
from .members import static_property
from .net import NetObject, make


@total_ordering
class ElementId(NetObject):
    Value: int

    def __init__(self, id: int) -> None:
        if not -(2**63) <= id < 2**63:
            raise OverflowError("Value was either too large or too small for an Int64.")
        self.__dict__["Value"] = int(id)

    def __init__(self, categoryId: BuiltInCategory) -> None:
        self.__dict__["Value"] = categoryId.value__

    def __init__(self, parameterId: BuiltInParameter) -> None:
        self.__dict__["Value"] = parameterId.value__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ElementId) and other.Value == self.Value

    def __lt__(self, other: ElementId) -> bool:
        return self.Value < other.Value if isinstance(other, ElementId) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.Value)

    def __repr__(self) -> str:
        return f"<Autodesk.Revit.DB.ElementId object [{self.Value}]>"

    @static_property
    def InvalidElementId() -> ElementId:
        return to_id(-1)

    @property
    def IntegerValue(self) -> int:
        if not -(2**31) <= self.Value < 2**31:
            raise revit_error("InvalidOperation", "The id does not fit in 32 bits. Use Value.")
        return self.Value

    def Compare(self, id: ElementId) -> int:
        return (self > id) - (self < id)

    def ToString(self) -> str:
        return str(self.Value)


def to_id(value: int | None) -> ElementId:
    return make(ElementId, Value=-1 if value is None else value)


def id_list(values: Iterable[int]) -> List:
    return net_list(ElementId, map(to_id, values))


def values_of(ids: Iterable[ElementId]) -> list[int]:
    return [each.Value for each in ids]


class RevitSet:
    """Revit's older collections, which have a `Size` where .NET's have a `Count`."""

    _items: list[object]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    @property
    def Size(self) -> int:
        return len(self._items)

    @property
    def IsEmpty(self) -> bool:
        return not self._items
