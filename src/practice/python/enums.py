"""Every enum of the Revit API, made from the list of names."""

from __future__ import annotations

from functools import cache, total_ordering

from . import names


class EnumType(type):
    def __getattr__(cls, name: str) -> Enum:
        # `None` is a keyword, so IronPython 3 and pythonnet spell that member differently.
        member = "None" if name in ("None_", "NONE") and name not in cls._values else name
        if member not in cls._values:
            raise AttributeError(f"type object '{cls.__name__}' has no attribute '{name}'")
        setattr(cls, name, cls(cls._values[member]))
        return getattr(cls, name)

    def __dir__(cls) -> list[str]:
        return list(cls._values)


@total_ordering
class Enum(metaclass=EnumType):
    """Not an int, as in .NET: a member never equals its number."""

    _is_enum = True
    _values: dict[str, int] = {}
    _names: dict[int, list[str]] = {}

    def __init__(self, value: int) -> None:
        self.value__ = int(value)

    def __int__(self) -> int:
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
        return [enumType(value) for value in enumType._values.values()]

    @staticmethod
    def GetNames(enumType: EnumType) -> list[str]:
        return list(enumType._values)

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
        if value not in enumType._values:
            raise ValueError(f"Requested value '{value}' was not found.")
        return enumType(enumType._values[value])


@cache
def enum_type(name: str) -> EnumType:
    values = names.enum_values(name)
    by_value: dict[int, list[str]] = {}
    for member, value in values.items():
        by_value.setdefault(value, []).append(member)
    namespace, _, short_name = name.rpartition(".")
    return EnumType(
        short_name, (Enum,), {"__module__": f"Autodesk.Revit.{namespace}", "_values": values, "_names": by_value}
    )


def member(enum: str, name: str) -> Enum:
    """`member("StorageType", "Double")`."""
    return getattr(enum_type(names.full_name(enum)), name)
