result = []
for level in sorted(DB.FilteredElementCollector(doc).OfClass(DB.Level), key=lambda each: each.ProjectElevation):
    walls = DB.FilteredElementCollector(doc).OfClass(DB.Wall).WherePasses(DB.ElementLevelFilter(level.Id))
    result.append({
        "level": level.Name,
        "elevation": DB.UnitFormatUtils.Format(doc.GetUnits(), DB.SpecTypeId.Length, level.Elevation, False),
        "storey": level.get_Parameter(DB.BuiltInParameter.LEVEL_IS_BUILDING_STORY).AsInteger() == 1,
        "walls": walls.GetElementCount(),
    })
