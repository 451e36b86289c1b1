"""The little of `System` that Revit scripts use."""

from __future__ import annotations

import uuid

from .enums import Enum
from .generics import Array, Generic
from .members import static_property
from .net import NetObject, make


class AppDomain(NetObject, full_name="System.AppDomain"):
    """Its data lasts from run to run."""

    _data: dict[str, object] = {}

    @static_property
    def CurrentDomain() -> AppDomain:
        return make(AppDomain)

    def GetData(self, name: str) -> object:
        return self._data.get(name)

    def SetData(self, name: str, data: object) -> None:
        if data is None:
            self._data.pop(name, None)
        else:
            self._data[name] = data


class Guid(NetObject, full_name="System.Guid"):
    def __init__(self, g: str) -> None:
        self._value = uuid.UUID(g)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Guid) and other._value == self._value

    def __hash__(self) -> int:
        return hash(self._value)

    @staticmethod
    def NewGuid() -> Guid:
        return make(Guid, _value=uuid.uuid4())

    def ToString(self) -> str:
        return str(self._value)


class Delegate(Generic):
    def __init__(self, function: object) -> None:
        self._function = function

    def __call__(self, *arguments: object) -> object:
        return self._function(*arguments)

    Invoke = __call__


NAMES: dict[str, object] = {
    **{name: int for name in ("Byte", "Int16", "Int32", "Int64", "UInt16", "UInt32", "UInt64")},
    **{name: type(name, (Delegate,), {}) for name in ("Action", "EventHandler", "Func")},
    **{"Single": float, "Double": float, "Boolean": bool, "String": str, "Object": object, "Type": type},
    **{"AppDomain": AppDomain, "Array": Array, "Enum": Enum, "Exception": Exception, "Guid": Guid},
}
