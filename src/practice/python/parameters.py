from __future__ import annotations


from .enums import enum_type, member
from .errors import NotSimulatedError, is_our_own_call, revit_error
from .host import ask, warn
from .ids import RevitSet, to_id
from .net import NetObject, make, revit_type
from .units import ForgeTypeId, SpecTypeId

BuiltInParameter = enum_type("DB.BuiltInParameter")

_SIMULATED = set(BuiltInParameter._values.values())
_ROOM_SIZES = {BuiltInParameter._values[f"ROOM_{size}"] for size in ("AREA", "PERIMETER", "VOLUME")}


class Definition(NetObject):
    Name: str
    _facts: dict[str, object]

    def GetDataType(self) -> ForgeTypeId:
        unit, storage = self._facts.get("unit"), self._facts["storage"]
        if unit == "unconverted":
            raise NotSimulatedError(f'The data type of "{self.Name}"')
        if unit:
            return SpecTypeId.Boolean.YesNo if unit == "yesNo" else getattr(SpecTypeId, unit.capitalize())
        return {"String": SpecTypeId.String.Text, "Integer": SpecTypeId.Int.Integer, "Double": SpecTypeId.Number}.get(
            storage, ForgeTypeId()
        )


class InternalDefinition(Definition):
    Id: ElementId

    @property
    def BuiltInParameter(self) -> BuiltInParameter:
        return BuiltInParameter(min(self.Id.Value, -1))


class Parameter(revit_type("DB.APIObject")):
    """As in Revit, asking for the wrong storage type gives an empty value, and setting it gives False."""

    Element: Element
    Definition: Definition
    StorageType: StorageType
    IsReadOnly: bool
    IsShared: bool
    Id: ElementId
    _slot: int
    _storage: str

    def _value(self, storage: str) -> object:
        value = self.Element._ask("value", self._slot)
        return value if storage == self._storage else None

    def _not_given(self) -> NotSimulatedError:
        return NotSimulatedError(
            f'"{self.Definition.Name}" of element {self.Element._id}, which the IFC file does not give,'
        )

    def _set(self, storage: str, value: object) -> bool:
        return self.Element._ask("set", self._slot, storage, value)

    @property
    def HasValue(self) -> bool:
        has_value = self._value(self._storage) is not None
        is_computed = self.IsReadOnly and self._storage == "Double" and self.Id.Value < 0
        # A take-off would skip the element and come out short. Our own wrappers only list what is there.
        if is_computed and not has_value and not is_our_own_call():
            warn(f'The IFC file does not give "{self.Definition.Name}" for some elements, where Revit may.')
        return has_value

    @property
    def UserModifiable(self) -> bool:
        return not self.IsReadOnly

    def AsString(self) -> str:
        return self._value("String")

    def AsDouble(self) -> float:
        value = self._value("Double")
        if value is None and self._storage == "Double" and self.Id.Value < 0 and "unit" in self.Definition._facts:
            raise self._not_given()
        if value and self.Definition._facts.get("unit") == "unconverted":
            raise NotSimulatedError(
                f"\"{self.Definition.Name}\" in Revit's internal unit (AsValueString gives the file's value)"
            )
        if self.Id.Value in _ROOM_SIZES:
            ask("application", "readRoomSize", self.Element.Document._key)
        return float(value or 0)

    def AsInteger(self) -> int:
        value = self._value("Integer")
        if value is None and self._storage == "Integer" and self.Id.Value < 0:
            raise self._not_given()
        return int(value or 0)

    def AsElementId(self) -> ElementId:
        return to_id(self._value("ElementId"))

    def AsValueString(self) -> str:
        return self.Element._ask("displayValue", self._slot)

    def GetUnitTypeId(self) -> ForgeTypeId:
        if self._storage != "Double":
            raise revit_error("InvalidOperation", "This parameter is not of a value type that has units.")
        return self.Element.Document.GetUnits().GetFormatOptions(self.Definition.GetDataType()).GetUnitTypeId()

    def Set(self, value: str) -> bool:
        return self._set("String", value)

    def Set(self, value: int) -> bool:
        return self._set("Integer" if -(2**31) <= value < 2**31 else "Double", int(value))

    def Set(self, value: float) -> bool:
        return self._set("Double", value)

    def Set(self, value: ElementId) -> bool:
        return self._set("ElementId", value.Value)

    def SetValueString(self, valueString: str) -> bool:
        if self._storage != "Double":
            return False
        try:
            value = float(valueString)
        except ValueError:
            raise NotSimulatedError("SetValueString with anything but a plain number") from None
        return self._set("Double", value / self.Element._ask("displayScale", self._slot))

    def ClearValue(self) -> bool:
        raise revit_error("InvalidOperation", "Only a shared parameter that hides when it has no value can be cleared.")


class ParameterSet(RevitSet, revit_type("DB.APIObject")):
    pass


class ParameterMap(RevitSet, revit_type("DB.APIObject")):
    def __getitem__(self, key: str) -> Parameter:
        return self.get_Item(key)

    def Contains(self, key: str) -> bool:
        return any(parameter.Definition.Name == key for parameter in self._items)

    def get_Item(self, key: str) -> Parameter:
        if not self.Contains(key):
            raise revit_error("InvalidOperation", f'The map has no parameter "{key}".')
        return next(parameter for parameter in self._items if parameter.Definition.Name == key)


class Layout:
    """The parameters that a kind of element has, ready to be looked up."""

    def __init__(self, definitions: list[dict[str, object]]) -> None:
        self.fields: list[dict[str, object]] = []
        self.by_id: dict[int, int] = {}
        self.by_name: dict[str, list[int]] = {}
        for slot, facts in enumerate(definitions):
            ids = [BuiltInParameter._values[name] for name in facts.get("builtIn", ())] or [facts["id"]]
            self.by_id = dict.fromkeys(ids, slot) | self.by_id
            self.by_name.setdefault(facts["name"], []).append(slot)
            definition = make(InternalDefinition, Name=facts["name"], Id=to_id(ids[0]), _facts=facts)
            storage = {"StorageType": member("StorageType", facts["storage"]), "_storage": facts["storage"]}
            self.fields.append(
                dict(
                    storage,
                    Definition=definition,
                    Id=definition.Id,
                    IsReadOnly=facts["readOnly"],
                    IsShared=False,
                    _slot=slot,
                )
            )

    def parameter(self, element: Element, slot: int | None) -> Parameter | None:
        if slot is None:
            return None
        parameter = object.__new__(Parameter)
        parameter.__dict__.update(self.fields[slot], Element=element)
        if parameter.IsReadOnly is None:
            parameter.__dict__["IsReadOnly"] = element._ask("isReadOnly", slot)
        return parameter


def built_in_names(value: int) -> list[str]:
    """The names of a `BuiltInParameter`. Raises for one that no element here has, though in Revit some would."""
    if value not in _SIMULATED:
        raise NotSimulatedError(f"BuiltInParameter.{BuiltInParameter(value)}")
    return BuiltInParameter._names[value]
