from System.Collections.Generic import List

room = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Rooms).FirstElement()
loops = List[DB.CurveLoop]()
for segments in room.GetBoundarySegments(DB.SpatialElementBoundaryOptions()):
    loop = DB.CurveLoop()
    for segment in segments:
        loop.Append(segment.GetCurve())
    loops.Add(loop)
t = DB.Transaction(doc, "Finishes")
t.Start()
floor = DB.Floor.Create(doc, loops, DB.Floor.GetDefaultFloorType(doc, False), room.LevelId)
floor.get_Parameter(DB.BuiltInParameter.FLOOR_HEIGHTABOVELEVEL_PARAM).Set(0.1)
ceiling = DB.Ceiling.Create(doc, loops, DB.FilteredElementCollector(doc).OfClass(DB.CeilingType).FirstElementId(), room.LevelId)
ceiling.get_Parameter(DB.BuiltInParameter.CEILING_HEIGHTABOVELEVEL_PARAM).Set(8.0)
t.Commit()
result = {
    "areas": [each.get_Parameter(DB.BuiltInParameter.HOST_AREA_COMPUTED).AsDouble() for each in (floor, ceiling)],
    "floor_top": floor.get_BoundingBox(None).Max.Z - room.Level.Elevation,
    "ceiling_underside": ceiling.get_BoundingBox(None).Min.Z - room.Level.Elevation,
}
