wall = max(DB.FilteredElementCollector(doc).OfClass(DB.Wall), key=lambda each: each.Location.Curve.Length)
line = wall.Location.Curve
along = (line.GetEndPoint(1) - line.GetEndPoint(0)).Normalize()
transform = DB.Transform.Identity
transform.Origin = line.Evaluate(0.5, True)
transform.BasisX = along
transform.BasisY = DB.XYZ.BasisZ
transform.BasisZ = along.CrossProduct(DB.XYZ.BasisZ)
box = DB.BoundingBoxXYZ()
box.Transform = transform
box.Min = DB.XYZ(-line.Length / 2, -1, -3)
box.Max = DB.XYZ(line.Length / 2, 12, 3)
section_type = [each for each in DB.FilteredElementCollector(doc).OfClass(DB.ViewFamilyType) if each.ViewFamily == DB.ViewFamily.Section][0]
t = DB.Transaction(doc, "Section")
t.Start()
section = DB.ViewSection.CreateSection(doc, section_type.Id, box)
section.Name = "Along the longest wall"
section.CropBoxVisible = False
section.get_Parameter(DB.BuiltInParameter.VIEW_DESCRIPTION).Set("Long wall")
t.Commit()
result = [section.Name, str(section.ViewType), section.CropBoxActive, section.ViewDirection.Z]
