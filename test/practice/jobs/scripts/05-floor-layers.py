result = []
for floor in DB.FilteredElementCollector(doc).OfClass(DB.Floor):
    area = floor.get_Parameter(DB.BuiltInParameter.HOST_AREA_COMPUTED).AsDouble()
    for layer in floor.FloorType.GetCompoundStructure().GetLayers():
        material = doc.GetElement(layer.MaterialId)
        result.append([floor.Id.Value, material.Name if material else None, str(layer.Function), round(layer.Width * area * 0.0283168, 3)])
