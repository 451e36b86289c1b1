from __future__ import annotations

from typing import Any

from .annotations import position
from .categories import category_name, category_named
from .elements import Element
from .errors import NotSimulatedError, revit_error
from .generics import net_list
from .ids import to_id
from .net import Disposable, NetObject, make
from .parameters import require_simulated
from .schedule_parts import SchedulableField, ScheduleField, ScheduleFieldId, ScheduleFilter, ScheduleSortGroupField
from .sheets import place_on_sheet
from .stored import always, setting
from .views import View, create_view


class ScheduleDefinition(Disposable, NetObject):
    _view: ViewSchedule
    IsItemized = setting("IsItemized", "bool", True)
    ShowHeaders = setting("ShowHeaders", "bool", True)
    ShowTitle = setting("ShowTitle", "bool", True)
    ShowGrandTotal = setting("ShowGrandTotal", "bool", False)
    ShowGrandTotalCount = setting("ShowGrandTotalCount", "bool", True)
    ShowGrandTotalTitle = setting("ShowGrandTotalTitle", "bool", True)
    GrandTotalTitle = setting("GrandTotalTitle", "str", "Grand total")
    IncludeLinkedFiles = setting("IncludeLinkedFiles", "bool", False)
    IsKeySchedule = always("bool", False)

    def _get(self, name: str) -> Any:
        return self._view._get("Definition").get(name)

    def _put(self, name: str, value: object) -> None:
        self._view._put("Definition", self._view._get("Definition") | {name: value})

    def _schedulable(self) -> list[dict]:
        return self._view.Document._ask("schedulableFields", self._view._id)

    def _find(self, field: SchedulableField) -> dict | None:
        """Whether a parameter is the instance's or the type's depends on the family, so either is taken."""
        kinds = (
            ("Instance", "ElementType") if field._get("type") in ("Instance", "ElementType") else (field._get("type"),)
        )
        found = (each for each in self._schedulable() if each["type"] in kinds)
        return next((each for each in found if each["parameter"] == field._get("parameter")), None)

    @property
    def IsMaterialTakeoff(self) -> bool:
        return bool(self._get("IsMaterialTakeoff"))

    @property
    def CategoryId(self) -> ElementId:
        return category_named(self._get("category")).Id

    def GetSchedulableFields(self) -> IList[SchedulableField]:
        return net_list(SchedulableField, [make(SchedulableField, _facts=each) for each in self._schedulable()])

    def IsSchedulableField(self, schedulableField: SchedulableField) -> bool:
        return self._find(schedulableField) is not None

    def AddField(self, schedulableField: SchedulableField) -> ScheduleField:
        require_simulated(schedulableField.ParameterId.Value)
        found, fields = self._find(schedulableField), self._get("fields")
        if found is None or any(
            (each["type"], each["parameter"]) == (found["type"], found["parameter"]) for each in fields
        ):
            raise revit_error("Argument", "The field cannot be scheduled here, or is in the schedule already.")
        self._put("fields", [*fields, found | {"id": max((each["id"] for each in fields), default=-1) + 1}])
        return self._field(len(fields))

    def AddField(self, fieldType: ScheduleFieldType, parameterId: ElementId = None) -> ScheduleField:
        return self.AddField(SchedulableField(fieldType, parameterId or to_id(None)))

    def GetFieldCount(self) -> int:
        return len(self._get("fields"))

    def GetFieldOrder(self) -> IList[ScheduleFieldId]:
        return net_list(ScheduleFieldId, [ScheduleFieldId(each["id"]) for each in self._get("fields")])

    def SetFieldOrder(self, fieldIds: IList[ScheduleFieldId]) -> None:
        if sorted(map(hash, fieldIds)) != sorted(map(hash, self.GetFieldOrder())):
            raise revit_error("Argument", "fieldIds must hold each of the schedule's fields once.")
        self._put("fields", [self._get("fields")[self.GetFieldIndex(each)] for each in fieldIds])

    def GetFieldId(self, index: int) -> ScheduleFieldId:
        return _at(self.GetFieldOrder(), index)

    def GetFieldIndex(self, fieldId: ScheduleFieldId) -> int:
        index = self.GetFieldOrder().IndexOf(fieldId)
        if index < 0:
            raise revit_error("Argument", "fieldId is not the id of a field in this schedule.")
        return index

    def _field(self, key: int | ScheduleFieldId) -> ScheduleField:
        index = key if isinstance(key, int) else self.GetFieldIndex(key)
        return make(ScheduleField, Definition=self, FieldId=self.GetFieldId(index))

    def GetField(self, index: int) -> ScheduleField:
        return self._field(index)

    def GetField(self, fieldId: ScheduleFieldId) -> ScheduleField:
        return self._field(fieldId)

    def RemoveField(self, field: int | ScheduleFieldId) -> None:
        gone = self._field(field).FieldId.IntegerValue
        for name in ("fields", "filters", "sorts"):
            self._put(name, [each for each in self._get(name) if each.get("field", each.get("id")) != gone])

    def CanSortByField(self, fieldId: ScheduleFieldId) -> bool:
        return str(self._field(fieldId).FieldType) != "Count"

    def CanFilterByValue(self, fieldId: ScheduleFieldId) -> bool:
        return self.CanSortByField(fieldId)

    def AddFilter(self, filter: ScheduleFilter) -> None:
        self._put("filters", [*self._get("filters"), filter._described(self.GetField(filter.FieldId))])

    def GetFilters(self) -> IList[ScheduleFilter]:
        return net_list(ScheduleFilter, [make(ScheduleFilter, _facts=each) for each in self._get("filters")])

    def GetFilter(self, index: int) -> ScheduleFilter:
        return _at(self.GetFilters(), index)

    def GetFilterCount(self) -> int:
        return len(self._get("filters"))

    def ClearFilters(self) -> None:
        self._put("filters", [])

    def AddSortGroupField(self, sortGroupField: ScheduleSortGroupField) -> None:
        self.GetFieldIndex(sortGroupField.FieldId)
        self._put("sorts", [*self._get("sorts"), sortGroupField._facts])

    def GetSortGroupFields(self) -> IList[ScheduleSortGroupField]:
        return net_list(
            ScheduleSortGroupField, [make(ScheduleSortGroupField, _facts=each) for each in self._get("sorts")]
        )

    def GetSortGroupField(self, index: int) -> ScheduleSortGroupField:
        return _at(self.GetSortGroupFields(), index)

    def GetSortGroupFieldCount(self) -> int:
        return len(self._get("sorts"))

    def ClearSortGroupFields(self) -> None:
        self._put("sorts", [])


class TableSectionData(Disposable, NetObject):
    NumberOfRows: int
    NumberOfColumns: int
    FirstRowNumber: int
    FirstColumnNumber: int
    LastRowNumber: int
    LastColumnNumber: int
    _view: ViewSchedule
    _section: SectionType

    def GetCellText(self, nRow: int, nCol: int) -> str:
        return self._view.GetCellText(self._section, nRow, nCol)


class TableData(Disposable, NetObject):
    _view: ViewSchedule

    def GetSectionData(self, sectionType: SectionType) -> TableSectionData:
        if str(sectionType) not in ("Header", "Body"):
            return None
        rows, columns = self._view._ask("tableSize") if str(sectionType) == "Body" else (1, 1)
        sizes = {"NumberOfRows": rows, "FirstRowNumber": 0, "LastRowNumber": rows - 1}
        sizes |= {"NumberOfColumns": columns, "FirstColumnNumber": 0, "LastColumnNumber": columns - 1}
        return make(TableSectionData, _view=self._view, _section=sectionType, **sizes)


class TableView(View):
    def GetCellText(self, sectionType: SectionType, row: int, column: int) -> str:
        return self._ask("cell", row, column) if str(sectionType) == "Body" else self.Name


class ViewSchedule(TableView):
    Scale = always("int", 1)
    IsTitleblockRevisionSchedule = always("bool", False)
    IsInternalKeynoteSchedule = always("bool", False)

    @staticmethod
    def CreateSchedule(document: Document, categoryId: ElementId) -> ViewSchedule:
        category = category_named(category_name(categoryId))
        if category is None:
            raise NotSimulatedError("A schedule of several categories")
        return _create(document, str(category.BuiltInCategory), f"{category.Name.removesuffix('s')} Schedule")

    @staticmethod
    def CreateMaterialTakeoff(document: Document, categoryId: ElementId) -> ViewSchedule:
        schedule = ViewSchedule.CreateSchedule(document, categoryId)
        schedule.Definition._put("IsMaterialTakeoff", True)
        return schedule

    @staticmethod
    def IsValidCategoryForSchedule(categoryId: ElementId) -> bool:
        category = category_named(category_name(categoryId))
        return category is None or category.AllowsBoundParameters

    @staticmethod
    def CreateSheetList(document: Document) -> ViewSchedule:
        return _create(document, "OST_Sheets", "Sheet List")

    @staticmethod
    def CreateViewList(document: Document) -> ViewSchedule:
        return _create(document, "OST_Views", "View List")

    @property
    def Definition(self) -> ScheduleDefinition:
        return make(ScheduleDefinition, _view=self)

    def GetTableData(self) -> TableData:
        return make(TableData, _view=self)

    def RefreshData(self) -> bool:
        return True

    def Export(self, folder: str, name: str, options: ViewScheduleExportOptions) -> None:
        self.Document._ask("block", "file_export")


class ScheduleSheetInstance(Element):
    Point = position()
    IsTitleblockRevisionSchedule = always("bool", False)

    @staticmethod
    def Create(document: Document, viewSheetId: ElementId, scheduleId: ElementId, origin: XYZ) -> ScheduleSheetInstance:
        document._argument(viewSheetId, "ViewSheet")
        document._argument(scheduleId, "ViewSchedule")
        return place_on_sheet(
            "ScheduleSheetInstance", "OST_ScheduleGraphics", document, viewSheetId, scheduleId, origin
        )

    @property
    def ScheduleId(self) -> ElementId:
        return to_id(self._ask("field", "subjectId"))


def _create(document: Document, category: str, name: str) -> ViewSchedule:
    schedule = create_view(document, to_id(document._ask("defaultType", "ViewTypeSchedule")), "Schedule", name=name)
    schedule._put("Definition", {"category": category, "fields": [], "filters": [], "sorts": []})
    return schedule


def _at(items: IList, index: int) -> Any:
    if not 0 <= index < len(items):
        raise revit_error("ArgumentOutOfRange", "index is not a valid index.")
    return items[index]
