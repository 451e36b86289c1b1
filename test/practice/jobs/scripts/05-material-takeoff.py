totals = {}
for element in DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Walls).WhereElementIsNotElementType():
    for material_id in element.GetMaterialIds(False):
        row = totals.setdefault(doc.GetElement(material_id).Name, {"m3": 0, "m2": 0})
        row["m3"] += DB.UnitUtils.ConvertFromInternalUnits(element.GetMaterialVolume(material_id), DB.UnitTypeId.CubicMeters)
        row["m2"] += DB.UnitUtils.ConvertFromInternalUnits(element.GetMaterialArea(material_id, False), DB.UnitTypeId.SquareMeters)
result = totals
