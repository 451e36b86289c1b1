from __future__ import annotations

import math
import re
from collections.abc import Mapping

from .errors import NotSimulatedError, revit_error
from .members import static_property
from .net import Disposable, NetObject, NetType, make

_METER = 1 / 0.3048

NUMBER = r"\d+(?:\.\d+)?"

# How many internal units make one of each.
_UNITS = {
    "Length": {
        **{"Feet": 1, "FeetFractionalInches": 1, "Inches": 1 / 12, "FractionalInches": 1 / 12, "Meters": _METER},
        **{
            "MetersCentimeters": _METER,
            "Decimeters": _METER / 10,
            "Centimeters": _METER / 100,
            "Millimeters": _METER / 1000,
        },
    },
    "Area": {
        **{
            "SquareFeet": 1,
            "SquareInches": 1 / 144,
            "Acres": 43560,
            "SquareMeters": _METER**2,
            "Hectares": _METER**2 * 1e4,
        },
        **{"SquareCentimeters": _METER**2 / 1e4, "SquareMillimeters": _METER**2 / 1e6},
    },
    "Volume": {
        **{
            "CubicFeet": 1,
            "CubicInches": 1 / 1728,
            "CubicYards": 27,
            "UsGallons": 231 / 1728,
            "CubicMeters": _METER**3,
        },
        **{"Liters": _METER**3 / 1000, "CubicCentimeters": _METER**3 / 1e6, "CubicMillimeters": _METER**3 / 1e9},
    },
    "Angle": {"Radians": 1, "Degrees": math.pi / 180, "DegreesMinutes": math.pi / 180},
}


class ForgeTypeId(Disposable, NetObject):
    TypeId: str

    def __init__(self, typeId: str = "") -> None:
        self.__dict__["TypeId"] = typeId

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ForgeTypeId) and other._unversioned() == self._unversioned()

    def __hash__(self) -> int:
        return hash(self._unversioned())

    def _unversioned(self) -> str:
        return self.TypeId.partition("-")[0]

    def Empty(self) -> bool:
        return not self.TypeId

    def NameEquals(self, other: ForgeTypeId) -> bool:
        return self == other


def _unit(name: str) -> ForgeTypeId:
    return ForgeTypeId(f"autodesk.unit.unit:{name[0].lower()}{name[1:]}-1.0.0")


def constants(name: str, values: Mapping[str, NetObject]) -> NetType:
    body = NetType.__prepare__(name, ())
    body["__module__"] = __name__
    for member, value in values.items():

        def read(value: NetObject = value) -> NetObject:
            return value

        read.__annotations__["return"] = type(value).__name__
        body[member] = static_property(read)
    return NetType(name.rpartition(".")[2], (NetObject,), body, full_name=name)


UnitTypeId = constants("DB.UnitTypeId", {name: _unit(name) for units in _UNITS.values() for name in units})
SpecTypeId = constants(
    "DB.SpecTypeId", {name: ForgeTypeId(f"autodesk.spec.aec:{name.lower()}-2.0.0") for name in (*_UNITS, "Number")}
)
constants("DB.SpecTypeId.String", {"Text": ForgeTypeId("autodesk.spec:spec.string-2.0.0")})
constants("DB.SpecTypeId.Boolean", {"YesNo": ForgeTypeId("autodesk.spec:spec.bool-1.0.0")})
constants("DB.SpecTypeId.Int", {"Integer": ForgeTypeId("autodesk.spec:spec.int64-2.0.0")})

_SCALES = {_unit(name): (spec, scale) for spec, units in _UNITS.items() for name, scale in units.items()}


class UnitUtils(NetObject):
    @staticmethod
    def ConvertFromInternalUnits(value: float, unitTypeId: ForgeTypeId) -> float:
        return value / _scale(unitTypeId)[1]

    @staticmethod
    def ConvertToInternalUnits(value: float, unitTypeId: ForgeTypeId) -> float:
        return float(value * _scale(unitTypeId)[1])

    @staticmethod
    def Convert(value: float, currentUnitTypeId: ForgeTypeId, desiredUnitTypeId: ForgeTypeId) -> float:
        (spec, scale), (desired_spec, desired_scale) = _scale(currentUnitTypeId), _scale(desiredUnitTypeId)
        if spec != desired_spec:
            raise revit_error("ArgumentsInconsistent", "The two units do not measure the same thing.")
        return value * scale / desired_scale

    @staticmethod
    def IsMeasurableSpec(specTypeId: ForgeTypeId) -> bool:
        return specTypeId.TypeId.startswith("autodesk.spec.aec")


class FormatOptions(Disposable, NetObject):
    _unit: ForgeTypeId

    def GetUnitTypeId(self) -> ForgeTypeId:
        return self._unit


class Units(Disposable, NetObject):
    _document: Document
    _length: str

    def GetFormatOptions(self, specTypeId: ForgeTypeId) -> FormatOptions:
        system = "Meters" if self._length.endswith("meters") else "Feet"
        length = "FeetFractionalInches" if self._length == "feet" else self._length.capitalize()
        for spec, unit in zip(_UNITS, (length, f"Square{system}", f"Cubic{system}", "Degrees")):
            if specTypeId == getattr(SpecTypeId, spec):
                return make(FormatOptions, _unit=_unit(unit))
        raise NotSimulatedError(f"The display unit of {specTypeId.TypeId or 'a value that is no measurement'}")


class UnitFormatUtils(NetObject):
    @staticmethod
    def Format(units: Units, specTypeId: ForgeTypeId, value: float, forEditing: bool) -> str:
        spec, _ = _scale(units.GetFormatOptions(specTypeId).GetUnitTypeId())
        return units._document._ask("displayMeasure", spec.lower(), value)


def _scale(unit: ForgeTypeId) -> tuple[str, float]:
    if unit in _SCALES:
        return _SCALES[unit]
    if unit.TypeId.startswith("autodesk.unit.unit:"):
        raise NotSimulatedError(f"The unit {unit.TypeId}")
    raise revit_error("Argument", "unitTypeId is not a unit identifier. Use a member of UnitTypeId.")


def read_length(text: str) -> float | None:
    """In feet, from such as `900mm`, `2.5 m` or `3'-6 1/2"`."""
    sign, rest = (-1, text.strip()[1:]) if text.strip().startswith("-") else (1, text.strip())
    if metric := re.fullmatch(rf"({NUMBER}) *([mc]?m)", rest):
        return sign * float(metric[1]) * _METER / {"mm": 1000, "cm": 100, "m": 1}[metric[2]]
    imperial = re.fullmatch(rf"""(?:({NUMBER}) *'[ -]*)?(?:({NUMBER}(?![\d/]))? *(?:(\d+)/([1-9]\d*))? *")?""", rest)
    if not imperial or not any(imperial.groups()):
        return None
    feet, inches, numerator, denominator = (float(part or 0) for part in imperial.groups())
    return sign * (feet + (inches + numerator / (denominator or 1)) / 12)
