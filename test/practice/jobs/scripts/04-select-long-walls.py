from System.Collections.Generic import List

uidoc = __revit__.ActiveUIDocument
limit = DB.UnitUtils.ConvertToInternalUnits(5, DB.UnitTypeId.Meters)
ids = List[DB.ElementId]()
for wall in DB.FilteredElementCollector(doc).OfClass(DB.Wall):
    if isinstance(wall.Location, DB.LocationCurve) and wall.Location.Curve.Length > limit:
        ids.Add(wall.Id)
uidoc.Selection.SetElementIds(ids)
uidoc.ShowElements(ids)
uidoc.RefreshActiveView()
result = uidoc.Selection.GetElementIds().Count
