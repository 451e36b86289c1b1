family_type = next(each for each in DB.FilteredElementCollector(doc).OfClass(DB.ViewFamilyType) if each.ViewFamily == DB.ViewFamily.ThreeDimensional)
room = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Rooms).FirstElement()
around = room.get_BoundingBox(None)
box = DB.BoundingBoxXYZ()
box.Min = around.Min - DB.XYZ(1, 1, 1)
box.Max = around.Max + DB.XYZ(1, 1, 1)
t = DB.Transaction(doc, "Room in 3D")
t.Start()
view = DB.View3D.CreateIsometric(doc, family_type.Id)
view.Name = "Room " + room.Number
view.SetSectionBox(box)
view.DetailLevel = DB.ViewDetailLevel.Fine
view.DisplayStyle = DB.DisplayStyle.ShadingWithEdges
view.SetCategoryHidden(DB.ElementId(DB.BuiltInCategory.OST_Roofs), True)
view.IsolateElementsTemporary(DB.FilteredElementCollector(doc).OfClass(DB.Wall).ToElementIds())
t.Commit()
result = [view.Name, view.IsSectionBoxActive, view.IsTemporaryHideIsolateActive()]
