wall = DB.FilteredElementCollector(doc).OfClass(DB.Wall).FirstElement()
result = []
for parameter in wall.GetOrderedParameters():
    definition = parameter.Definition
    result.append({
        "name": definition.Name,
        "group": DB.LabelUtils.GetLabelForGroup(definition.GetGroupTypeId()),
        "spec": definition.GetDataType().TypeId,
        "storage": parameter.StorageType.ToString(),
        "shared": parameter.IsShared,
        "read_only": parameter.IsReadOnly,
        "value": parameter.AsValueString() if parameter.HasValue else None,
    })
