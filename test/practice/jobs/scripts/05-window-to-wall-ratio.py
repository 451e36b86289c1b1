def size(window, built_in):
    parameter = window.get_Parameter(built_in)
    if parameter is None or not parameter.HasValue:
        parameter = window.Symbol.get_Parameter(built_in)
    return parameter.AsDouble()


result = {}
for window in DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Windows).WhereElementIsNotElementType():
    if not isinstance(window.Host, DB.Wall):
        continue
    normal = window.Host.Orientation
    side = ("east" if normal.X > 0 else "west") if abs(normal.X) > abs(normal.Y) else ("north" if normal.Y > 0 else "south")
    result[side] = result.get(side, 0) + size(window, DB.BuiltInParameter.WINDOW_WIDTH) * size(window, DB.BuiltInParameter.WINDOW_HEIGHT)
