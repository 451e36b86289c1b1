"""A schedule's fields, filters and sorting. Each holds the description that model/schedules.ts reads."""

from __future__ import annotations

from typing import Any

from .enums import member
from .errors import NotSimulatedError
from .ids import to_id
from .net import Disposable, NetObject, hold, make
from .rules import rule
from .stored import setting

_TESTS = {
    "Equal": "equals",
    "GreaterThan": "greater",
    "GreaterThanOrEqual": "greaterOrEqual",
    "LessThan": "less",
    "LessThanOrEqual": "lessOrEqual",
    "Contains": "includes",
    "BeginsWith": "startsWith",
    "EndsWith": "endsWith",
    "HasValue": "hasValue",
    "HasNoValue": "hasNoValue",
}


class ScheduleFieldId(NetObject):
    IntegerValue: int

    def __init__(self, id: int) -> None:
        hold(self, IntegerValue=id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScheduleFieldId) and other.IntegerValue == self.IntegerValue

    def __hash__(self) -> int:
        return self.IntegerValue


class _Described(Disposable):
    _facts: dict

    def _get(self, name: str) -> Any:
        return self._facts.get(name)

    def _put(self, name: str, value: object) -> None:
        self._facts[name] = value


class SchedulableField(_Described, NetObject):
    FieldType = setting("type", "ScheduleFieldType", "Instance")
    ParameterId = setting("parameter", "ElementId", -1)

    def __init__(self, fieldType: ScheduleFieldType, parameterId: ElementId = None) -> None:
        self._facts = {"type": str(fieldType), "parameter": parameterId.Value if parameterId else -1}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SchedulableField) and hash(other) == hash(self)

    def __hash__(self) -> int:
        return hash((self._facts["type"], self._facts["parameter"]))

    def GetName(self, document: Document) -> str:
        if "name" not in self._facts:
            raise NotSimulatedError("The name of a field that GetSchedulableFields did not give")
        return self._facts["name"]


class ScheduleField(Disposable, NetObject):
    """Unlike the other parts, it changes its schedule at once."""

    Definition: ScheduleDefinition
    FieldId: ScheduleFieldId
    IsHidden = setting("IsHidden", "bool", False)
    DisplayType = setting("DisplayType", "ScheduleFieldDisplayType", "Standard")
    HorizontalAlignment = setting("HorizontalAlignment", "ScheduleHorizontalAlignment", "Left")
    GridColumnWidth = setting("GridColumnWidth", "float", 1 / 12)
    SheetColumnWidth = setting("SheetColumnWidth", "float", 1 / 12)

    def _get(self, name: str) -> Any:
        return self.Definition._get("fields")[self.FieldIndex].get(name)

    def _put(self, name: str, value: object) -> None:
        fields = self.Definition._get("fields")
        fields[self.FieldIndex][name] = value
        self.Definition._put("fields", fields)

    @property
    def FieldIndex(self) -> int:
        return self.Definition.GetFieldIndex(self.FieldId)

    @property
    def FieldType(self) -> ScheduleFieldType:
        return member("ScheduleFieldType", self._get("type"))

    @property
    def ParameterId(self) -> ElementId:
        return to_id(self._get("parameter"))

    @property
    def ColumnHeading(self) -> str:
        return self._get("ColumnHeading") or self.GetName()

    @ColumnHeading.setter
    def ColumnHeading(self, value: str) -> None:
        self._put("ColumnHeading", value)

    def GetName(self) -> str:
        return self._get("name")

    def GetSchedulableField(self) -> SchedulableField:
        return make(SchedulableField, _facts={name: self._get(name) for name in ("type", "parameter", "name")})

    def CanTotal(self) -> bool:
        return bool(self._get("isNumber"))


class _OfField(_Described):
    @property
    def FieldId(self) -> ScheduleFieldId:
        return ScheduleFieldId(self._facts["field"])


class ScheduleSortGroupField(_OfField, NetObject):
    SortOrder = setting("SortOrder", "ScheduleSortOrder", "Ascending")
    ShowHeader = setting("ShowHeader", "bool", False)
    ShowFooter = setting("ShowFooter", "bool", False)
    ShowFooterCount = setting("ShowFooterCount", "bool", True)
    ShowFooterTitle = setting("ShowFooterTitle", "bool", True)
    ShowBlankLine = setting("ShowBlankLine", "bool", False)

    def __init__(self, fieldId: ScheduleFieldId, sortOrder: ScheduleSortOrder = None) -> None:
        self._facts = {"field": fieldId.IntegerValue, "SortOrder": str(sortOrder or "Ascending")}


class ScheduleFilter(_OfField, NetObject):
    FilterType = setting("FilterType", "ScheduleFilterType", "Invalid")

    def __init__(
        self, fieldId: ScheduleFieldId, filterType: ScheduleFilterType, value: str | float | ElementId = ""
    ) -> None:
        self._facts = {
            "field": fieldId.IntegerValue,
            "FilterType": str(filterType),
            "value": getattr(value, "Value", value),
        }

    def _described(self, field: ScheduleField) -> dict[str, object]:
        name = str(self.FilterType)
        if name.removeprefix("Not") not in _TESTS or str(field.FieldType) not in ("Instance", "ElementType"):
            raise NotSimulatedError(f"The filter {name} on {field.GetName()}")
        test = rule(field.ParameterId, _TESTS[name.removeprefix("Not")], self._facts["value"], 1e-6)
        return self._facts | {"filter": {"kind": "not", "filter": test} if name.startswith("Not") else test}

    def GetStringValue(self) -> str:
        return self._facts["value"]

    def GetDoubleValue(self) -> float:
        return float(self._facts["value"])
