doors = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType().ToElements()
result = {}
for door in doors:
    level = doc.GetElement(door.LevelId)
    name = "{}: {}".format(door.Symbol.Family.Name, DB.Element.Name.GetValue(door.Symbol))
    by_type = result.setdefault(level.Name if level else "No level", {})
    by_type[name] = by_type.get(name, 0) + 1
