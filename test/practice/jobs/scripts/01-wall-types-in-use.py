walls = DB.FilteredElementCollector(doc).OfClass(DB.Wall).ToElements()
result = []
for wall_type in DB.FilteredElementCollector(doc).OfClass(DB.WallType):
    result.append({
        "name": wall_type.get_Parameter(DB.BuiltInParameter.SYMBOL_NAME_PARAM).AsString(),
        "kind": str(wall_type.Kind),
        "function": str(wall_type.Function),
        "width_mm": round(wall_type.Width * 304.8),
        "count": len([wall for wall in walls if wall.GetTypeId() == wall_type.Id]),
    })
