title_block = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_TitleBlocks).WhereElementIsElementType().FirstElement()
plans = [view for view in DB.FilteredElementCollector(doc).OfClass(DB.ViewPlan) if not view.IsTemplate]
result = []
t = DB.Transaction(doc, "Sheets")
t.Start()
for index, plan in enumerate(plans):
    sheet = DB.ViewSheet.Create(doc, title_block.Id)
    sheet.SheetNumber = "B-%03d" % (index + 1)
    sheet.Name = plan.Name
    sheet.get_Parameter(DB.BuiltInParameter.SHEET_DRAWN_BY).Set("AB")
    sheet.LookupParameter("Sheet Issue Date").Set("2027-01-04")
    outline = sheet.Outline
    middle = DB.XYZ((outline.Min.U + outline.Max.U) / 2, (outline.Min.V + outline.Max.V) / 2, 0)
    block = DB.FilteredElementCollector(doc, sheet.Id).OfCategory(DB.BuiltInCategory.OST_TitleBlocks).FirstElement()
    row = {"sheet": sheet.SheetNumber, "width": block.get_Parameter(DB.BuiltInParameter.SHEET_WIDTH).AsDouble()}
    if DB.Viewport.CanAddViewToSheet(doc, sheet.Id, plan.Id):
        viewport = DB.Viewport.Create(doc, sheet.Id, plan.Id, middle)
        box = viewport.GetBoxOutline()
        row["fits"] = box.MaximumPoint.X - box.MinimumPoint.X < row["width"]
        row["detail"] = viewport.get_Parameter(DB.BuiltInParameter.VIEWPORT_DETAIL_NUMBER).AsString()
    result.append(row)
t.Commit()
