t = DB.Transaction(doc, "Door schedule")
t.Start()
schedule = DB.ViewSchedule.CreateSchedule(doc, DB.ElementId(DB.BuiltInCategory.OST_Doors))
schedule.Name = "Doors by mark"
definition = schedule.Definition
available = dict((field.GetName(doc), field) for field in definition.GetSchedulableFields())
fields = dict((name, definition.AddField(available[name])) for name in ["Mark", "Level", "Family and Type", "Width"])
definition.AddSortGroupField(DB.ScheduleSortGroupField(fields["Mark"].FieldId, DB.ScheduleSortOrder.Ascending))
fields["Mark"].ColumnHeading = "Door"
t.Commit()
body = schedule.GetTableData().GetSectionData(DB.SectionType.Body)
result = [[schedule.GetCellText(DB.SectionType.Body, row, column) for column in range(body.NumberOfColumns)] for row in range(body.NumberOfRows)]
