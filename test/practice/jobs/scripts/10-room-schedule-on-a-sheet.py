level = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Rooms).FirstElement().Level
t = DB.Transaction(doc, "Room schedule")
t.Start()
schedule = DB.ViewSchedule.CreateSchedule(doc, DB.Category.GetCategory(doc, DB.BuiltInCategory.OST_Rooms).Id)
definition = schedule.Definition
for built_in in (DB.BuiltInParameter.ROOM_NUMBER, DB.BuiltInParameter.ROOM_NAME, DB.BuiltInParameter.ROOM_LEVEL_ID):
    last = definition.AddField(DB.ScheduleFieldType.Instance, DB.ElementId(built_in))
last.IsHidden = True
definition.AddFilter(DB.ScheduleFilter(last.FieldId, DB.ScheduleFilterType.Equal, level.Id))
sheet = DB.ViewSheet.Create(doc, DB.ElementId.InvalidElementId)
placed = DB.ScheduleSheetInstance.Create(doc, sheet.Id, schedule.Id, DB.XYZ(0.2, 1.5, 0))
t.Commit()
result = {
    "fields": [definition.GetField(index).GetName() for index in range(definition.GetFieldCount())],
    "rooms": DB.FilteredElementCollector(doc, schedule.Id).GetElementCount(),
    "on_sheet": placed.ScheduleId == schedule.Id,
    "schedules": [each.Name for each in DB.FilteredElementCollector(doc).OfClass(DB.ViewSchedule) if not each.IsTitleblockRevisionSchedule],
}
