from collections import Counter

counts = Counter()
for element in DB.FilteredElementCollector(doc).WhereElementIsNotElementType():
    category = element.Category
    if category and category.CategoryType == DB.CategoryType.Model and category.HasMaterialQuantities:
        counts[category.Name] += 1
result = dict(counts.most_common())
