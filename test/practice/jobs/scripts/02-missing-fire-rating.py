result = {"missing": [], "rated": 0}
for door in DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType():
    rating = door.LookupParameter("Fire Rating") or doc.GetElement(door.GetTypeId()).get_Parameter(DB.BuiltInParameter.DOOR_FIRE_RATING)
    if rating is None or not (rating.AsString() or "").strip():
        result["missing"].append(door.Id.Value)
    else:
        result["rated"] += 1
