families = DB.FilteredElementCollector(doc).OfClass(DB.Family).ToElements()
used = set(each.GetTypeId() for each in DB.FilteredElementCollector(doc).OfClass(DB.FamilyInstance))
result = {
    "families": len(families),
    "in_place": [family.Name for family in families if family.IsInPlace],
    "unused_types": sum(1 for family in families for each in family.GetFamilySymbolIds() if each not in used),
    "groups": DB.FilteredElementCollector(doc).OfClass(DB.Group).GetElementCount(),
    "imports": [each.Category.Name for each in DB.FilteredElementCollector(doc).OfClass(DB.ImportInstance) if not each.IsLinked],
    "options": DB.FilteredElementCollector(doc).OfClass(DB.DesignOption).GetElementCount(),
    "detail_lines": DB.FilteredElementCollector(doc).OfClass(DB.CurveElement).GetElementCount(),
    "filled_regions": DB.FilteredElementCollector(doc).OfClass(DB.FilledRegion).GetElementCount(),
    "line_patterns": DB.FilteredElementCollector(doc).OfClass(DB.LinePatternElement).GetElementCount(),
    "unpinned_levels": [level.Name for level in DB.FilteredElementCollector(doc).OfClass(DB.Level) if not level.Pinned],
}
