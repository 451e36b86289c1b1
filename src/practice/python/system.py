"""The little of `System` that Revit scripts use."""

from __future__ import annotations

import uuid

from .enums import Enum
from .errors import NotSimulatedError
from .generics import Array, Generic
from .host import current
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


_PRIMITIVE_MEMBERS = set(
    "Compare CompareTo Concat Contains Empty EndsWith Equals Format GetType IndexOf IsNaN IsNullOrEmpty "
    "IsNullOrWhiteSpace Join LastIndexOf Length MaxValue MinValue PadLeft PadRight Parse Replace Split StartsWith "
    "Substring ToLower ToLowerInvariant ToString ToUpper ToUpperInvariant Trim TrimEnd TrimStart TryParse".split()
)


def unsimulated_member(error: BaseException) -> BaseException | None:
    """`String` and the number types are Python's here, so what they lack of .NET's is not the script's fault."""
    if not isinstance(error, AttributeError) or error.name not in _PRIMITIVE_MEMBERS:
        return None
    # Only in IronPython are Python's own values .NET objects too.
    owner = type(error.obj) if current.engine == "ironpython" and not isinstance(error.obj, type) else error.obj
    if not any(owner is each for each in (str, int, float, bool)):
        return None
    return NotSimulatedError(f".NET's {error.name} of a {owner.__name__}").with_traceback(error.__traceback__)


NAMES: dict[str, object] = {
    **{name: int for name in ("Byte", "Int16", "Int32", "Int64", "UInt16", "UInt32", "UInt64")},
    **{name: type(name, (Delegate,), {}) for name in ("Action", "EventHandler", "Func")},
    **{"Single": float, "Double": float, "Boolean": bool, "String": str, "Object": object, "Type": type},
    **{"AppDomain": AppDomain, "Array": Array, "Enum": Enum, "Exception": Exception, "Guid": Guid},
}
