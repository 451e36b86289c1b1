from __future__ import annotations


from .enums import enum_type, member
from .errors import NotSimulatedError, revit_error
from .ids import RevitSet, to_id
from .labels import group_of
from .net import NetObject, make, revit_type
from .units import ForgeTypeId, SpecTypeId, read_length

BuiltInParameter = enum_type("DB.BuiltInParameter")

_SIMULATED = set(BuiltInParameter._values.values())
_ROOM_SIZES = {BuiltInParameter._values[f"ROOM_{size}"] for size in ("AREA", "PERIMETER", "VOLUME")}


class Definition(NetObject):
    Name: str
    _facts: dict[str, object]

    def GetGroupTypeId(self) -> ForgeTypeId:
        return group_of(self._facts)

    def GetDataType(self) -> ForgeTypeId:
        unit, storage = self._facts.get("unit"), self._facts["storage"]
        if unit == "unconverted":
            raise NotSimulatedError(f'The data type of "{self.Name}"')
        if self._facts.get("choices"):
            return ForgeTypeId()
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
        return self._value(self._storage) is not None

    @property
    def IsShared(self) -> bool:
        if self.Id.Value > 0:
            self.Element._ask("note", "missing", "which parameters are shared")
        return False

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
            self.Element.Document._ask("readRoomSize", self.Element._id)
        return float(value or 0)

    def AsInteger(self) -> int:
        value = self._value("Integer")
        if value is None and self._storage == "Integer" and self.Id.Value < 0:
            raise self._not_given()
        return int(value or 0)

    def AsElementId(self) -> ElementId:
        value = self._value("ElementId")
        if value is None and self._storage == "ElementId":
            raise self._not_given()
        return to_id(value)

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
            value = float(valueString) / self.Element._ask("displayScale", self._slot)
        except ValueError:
            value = read_length(valueString) if self.Definition._facts.get("unit") == "length" else None
        if value is None:
            raise NotSimulatedError(f"SetValueString with {valueString!r}")
        return self._set("Double", value)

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
        self.listed = [slot for slot, facts in enumerate(definitions) if not facts.get("isUnlisted")]
        for slot, facts in enumerate(definitions):
            self.by_id.setdefault(facts["id"], slot)
            is_findable = not facts.get("isUnlisted") or facts["name"] in ("Workset", "Category")
            for name in filter(None, (facts["name"], facts.get("alias")) if is_findable else ()):
                self.by_name.setdefault(name, []).append(slot)
            definition = make(InternalDefinition, Name=facts["name"], Id=to_id(facts["id"]), _facts=facts)
            storage = {"StorageType": member("StorageType", facts["storage"]), "_storage": facts["storage"]}
            self.fields.append(
                dict(
                    storage,
                    Definition=definition,
                    Id=definition.Id,
                    IsReadOnly=facts["readOnly"],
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


def require_simulated(parameter_id: int) -> None:
    """Raises for a built-in parameter that no element here has, though in Revit some would."""
    if parameter_id < 0 and parameter_id not in _SIMULATED:
        raise NotSimulatedError(f"BuiltInParameter.{BuiltInParameter(parameter_id)}")
