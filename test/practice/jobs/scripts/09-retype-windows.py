windows = list(DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Windows).WhereElementIsNotElementType())
t = DB.Transaction(doc, "Retype")
t.Start()
wider = windows[0].Symbol.Duplicate("Special")
wider.get_Parameter(DB.BuiltInParameter.ALL_MODEL_TYPE_MARK).Set("SP")
alike = [each for each in windows if each.Symbol.Id == windows[0].Symbol.Id]
for window in alike:
    if window.IsValidType(wider.Id):
        window.ChangeTypeId(wider.Id)
    sill = window.get_Parameter(DB.BuiltInParameter.INSTANCE_SILL_HEIGHT_PARAM)
    sill.Set(sill.AsDouble() + 0.5)
t.Commit()
result = [len(alike), sorted(set(each.Name for each in alike))]
