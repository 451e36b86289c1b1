base = next(each for each in DB.FilteredElementCollector(doc).OfClass(DB.WallType) if each.Kind == DB.WallKind.Basic)
level = DB.FilteredElementCollector(doc).OfClass(DB.Level).FirstElement()
t = DB.Transaction(doc, "New wall type")
t.Start()
made = base.Duplicate("Block 1 ft")
material = DB.Material.Create(doc, "Dense block")
made.SetCompoundStructure(DB.CompoundStructure.CreateSingleLayerCompoundStructure(DB.MaterialFunctionAssignment.Structure, 1.0, material))
wall = DB.Wall.Create(doc, DB.Line.CreateBound(DB.XYZ(200, 0, 0), DB.XYZ(220, 0, 0)), made.Id, level.Id, 10, 0, False, False)
before = wall.Orientation.Y
wall.Flip()
t.Commit()
result = [wall.Width, wall.get_Parameter(DB.BuiltInParameter.HOST_VOLUME_COMPUTED).AsDouble(), before, wall.Orientation.Y, wall.Flipped]
