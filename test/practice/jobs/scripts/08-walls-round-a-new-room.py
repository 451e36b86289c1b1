level = min(DB.FilteredElementCollector(doc).OfClass(DB.Level), key=lambda each: abs(each.Elevation))
wall_type = doc.GetElement(doc.GetDefaultElementTypeId(DB.ElementTypeGroup.WallType))
corners = [DB.XYZ(100, 100, 0), DB.XYZ(120, 100, 0), DB.XYZ(120, 115, 0), DB.XYZ(100, 115, 0)]
t = DB.Transaction(doc, "Store")
t.Start()
for index, corner in enumerate(corners):
    DB.Wall.Create(doc, DB.Line.CreateBound(corner, corners[(index + 1) % 4]), wall_type.Id, level.Id, 10.0, 0.0, False, False)
doc.Regenerate()
room = doc.Create.NewRoom(level, DB.UV(110, 107))
room.Name = "Store"
room.Number = "S01"
t.Commit()
result = {"area": room.Area, "width": wall_type.Width, "inside": room.IsPointInRoom(DB.XYZ(101, 101, level.Elevation + 1))}
