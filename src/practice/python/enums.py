""".NET enums, made from api/enums.ts."""

from __future__ import annotations

from functools import cache, total_ordering

from . import names
from .errors import NotSimulatedError
from .host import warn

# Far below every id of Revit's. It stands in for the value of a member that is known only by name.
_FIRST_STAND_IN = -90_000_000


class EnumType(type):
    def __getattr__(cls, name: str) -> Enum:
        # `None` is a keyword, so IronPython 3 and pythonnet spell that member differently.
        member = "None" if name in ("None_", "NONE") and name not in cls._values else name
        if member not in cls._values:
            return _beyond_table(cls, name)
        setattr(cls, name, cls(cls._values[member]))
        return getattr(cls, name)

    def __dir__(cls) -> list[str]:
        return list(cls._values)


def _beyond_table(cls: EnumType, name: str) -> Enum:
    """A member that is not simulated can still be listed and compared, if Revit is known to have it."""
    subject = f"type object '{cls.__name__}'"
    if name[0] == "_" or not names.ENUMS.get(cls._name, {}).get("isPartial"):
        raise AttributeError(f"{subject} has no attribute '{name}'")
    is_real, _ = names.find_in_revit(cls._name, name)
    # Scripts go through long lists of categories, and a collector says which of them it does not know.
    if not is_real and (is_real is False or cls.__name__ != "BuiltInCategory"):
        raise names.missing(cls._name, name, subject)
    value = next((value for value, known in cls._names.items() if name in known), _FIRST_STAND_IN - len(cls._names))
    cls._names[value] = [name]
    return cls(value)


@total_ordering
class Enum(metaclass=EnumType):
    """Not an int, as in .NET: a member never equals its number."""

    _is_enum = True
    _name = ""
    _values: dict[str, int] = {}
    _names: dict[int, list[str]] = {}

    def __init__(self, value: int) -> None:
        self.value__ = int(value)

    def __int__(self) -> int:
        if self.value__ <= _FIRST_STAND_IN:
            raise NotSimulatedError(f"The number of {type(self).__name__}.{self}")
        return self.value__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.value__ == self.value__

    def __lt__(self, other: Enum) -> bool:
        return self.value__ < other.value__

    def __hash__(self) -> int:
        return hash(self.value__)

    def __or__(self, other: Enum) -> Enum:
        return type(self)(self.value__ | other.value__)

    def __and__(self, other: Enum) -> Enum:
        return type(self)(self.value__ & other.value__)

    def __str__(self) -> str:
        return self._names.get(self.value__, [str(self.value__)])[0]

    def __repr__(self) -> str:
        return f"{type(self).__module__}.{type(self).__name__}.{self}"

    ToString = __str__
    Equals = __eq__

    @staticmethod
    def GetValues(enumType: EnumType) -> list[Enum]:
        return [enumType(value) for value in _listed(enumType).values()]

    @staticmethod
    def GetNames(enumType: EnumType) -> list[str]:
        return list(_listed(enumType))

    @staticmethod
    def GetName(enumType: EnumType, value: int | Enum) -> str | None:
        return enumType._names.get(int(value), [None])[0]

    @staticmethod
    def IsDefined(enumType: EnumType, value: str | int) -> bool:
        return value in enumType._values if isinstance(value, str) else int(value) in enumType._names

    @staticmethod
    def ToObject(enumType: EnumType, value: int) -> Enum:
        return enumType(value)

    @staticmethod
    def Parse(enumType: EnumType, value: str) -> Enum:
        if not hasattr(enumType, value):
            raise ValueError(f"Requested value '{value}' was not found.")
        return getattr(enumType, value)


def _listed(enum: EnumType) -> dict[str, int]:
    if names.ENUMS[enum._name]["isPartial"]:
        warn(f"The practice host lists only the members of {enum.__name__} that it simulates.")
    return enum._values


@cache
def enum_type(name: str) -> EnumType:
    values = names.ENUMS[name]["values"]
    by_value: dict[int, list[str]] = {}
    for member, value in values.items():
        by_value.setdefault(value, []).append(member)
    namespace, _, short_name = name.rpartition(".")
    body = {"__module__": f"Autodesk.Revit.{namespace}", "_name": name, "_values": values, "_names": by_value}
    return EnumType(short_name, (Enum,), body)


def member(enum: str, name: str) -> Enum:
    """`member("StorageType", "Double")`."""
    return getattr(enum_type(names.full_name(enum)), name)
