from System.Collections.Generic import List

items = list(DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Furniture).WhereElementIsNotElementType())
door = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType().FirstElement()
door_id, host = door.Id, door.Host
before = items[0].Location.Point
t = DB.Transaction(doc, "Tidy")
t.Start()
DB.ElementTransformUtils.MoveElements(doc, List[DB.ElementId]([each.Id for each in items[:3]]), DB.XYZ(0, 2, 0))
items[0].Location.Move(DB.XYZ(0, 1, 0))
dependents = host.GetDependentElements(DB.ElementClassFilter(DB.FamilyInstance))
deleted = doc.Delete(host.Id)
t.Commit()
result = [items[0].Location.Point.Y - before.Y, door_id in dependents, door_id in deleted, door.IsValidObject]
