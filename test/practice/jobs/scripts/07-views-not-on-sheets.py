placed = set()
sheets = []
for sheet in DB.FilteredElementCollector(doc).OfClass(DB.ViewSheet):
    placed.update(sheet.GetAllPlacedViews())
    sheets.append([sheet.SheetNumber, sheet.IsPlaceholder, sheet.GetAllRevisionIds().Count, sheet.get_Parameter(DB.BuiltInParameter.SHEET_CURRENT_REVISION).AsString()])
unplaced = []
for view in DB.FilteredElementCollector(doc).OfClass(DB.View):
    if view.IsTemplate or not view.CanBePrinted or view.ViewType == DB.ViewType.DrawingSheet or view.Id in placed:
        continue
    template = doc.GetElement(view.ViewTemplateId)
    unplaced.append([view.Name, str(view.ViewType), view.Scale, str(view.Discipline), template.Name if template else None, view.GetPrimaryViewId().Value])
result = {"sheets": sheets, "unplaced": unplaced}
