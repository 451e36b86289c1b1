options = DB.SpatialElementBoundaryOptions()
options.SpatialElementBoundaryLocation = DB.SpatialElementBoundaryLocation.Finish
result = []
for room in DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Rooms).WhereElementIsNotElementType():
    loops = room.GetBoundarySegments(options)
    state = "unplaced" if room.Location is None else "enclosed" if loops and loops.Count > 0 else "open"
    segments = [segment for loop in loops for segment in loop]
    walls = set(segment.ElementId.Value for segment in segments if isinstance(doc.GetElement(segment.ElementId), DB.Wall))
    result.append({"room": room.Number, "state": state, "length": sum(segment.GetCurve().Length for segment in segments), "walls": len(walls)})
