from collections import defaultdict
from System.Collections.Generic import List

categories = List[DB.BuiltInCategory]([DB.BuiltInCategory.OST_Doors, DB.BuiltInCategory.OST_Windows])
marks = defaultdict(list)
for element in DB.FilteredElementCollector(doc).WherePasses(DB.ElementMulticategoryFilter(categories)).WhereElementIsNotElementType():
    mark = element.get_Parameter(DB.BuiltInParameter.ALL_MODEL_MARK)
    marks[(element.Category.Name, mark.AsString() if mark and mark.HasValue else "")].append(element.Id.Value)
result = {"checked": sum(len(ids) for ids in marks.values()), "twins": [[key[1], ids] for key, ids in marks.items() if len(ids) > 1]}
