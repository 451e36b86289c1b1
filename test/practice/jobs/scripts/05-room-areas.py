from Autodesk.Revit.DB.Architecture import Room

result = []
for room in DB.FilteredElementCollector(doc).OfClass(DB.SpatialElement):
    if isinstance(room, Room) and room.Location is not None and room.Area > 0:
        result.append({
            "number": room.Number,
            "level": room.Level.Name,
            "m2": round(DB.UnitUtils.ConvertFromInternalUnits(room.Area, DB.UnitTypeId.SquareMeters), 2),
            "perimeter_m": round(room.Perimeter * 0.3048, 2),
            "height_m": round(room.UnboundedHeight * 0.3048, 2),
        })
