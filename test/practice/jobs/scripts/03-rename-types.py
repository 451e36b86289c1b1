from pyrevit import revit, script

logger = script.get_logger()
result = []
with revit.Transaction("Prefix window types"):
    for symbol in DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Windows).WhereElementIsElementType():
        symbol.Name = "W_" + revit.query.get_name(symbol)
        logger.debug("renamed %s", symbol.Id)
        result.append(revit.query.get_name(symbol))
