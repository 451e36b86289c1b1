from pyrevit import revit

plan_type = doc.GetDefaultElementTypeId(DB.ElementTypeGroup.ViewTypeFloorPlan)
templates = [view for view in DB.FilteredElementCollector(doc).OfClass(DB.View) if view.IsTemplate and view.ViewType == DB.ViewType.FloorPlan]
result = []
with revit.Transaction("Fire plans"):
    for level in DB.FilteredElementCollector(doc).OfClass(DB.Level).ToElements():
        plan = DB.ViewPlan.Create(doc, plan_type, level.Id)
        plan.Name = "Fire - " + level.Name
        plan.Scale = 50
        copy = doc.GetElement(plan.Duplicate(DB.ViewDuplicateOption.WithDetailing))
        if templates and copy.IsValidViewTemplate(templates[0].Id):
            copy.ViewTemplateId = templates[0].Id
        result.append([plan.Name, plan.Scale, copy.Name, copy.GenLevel.Name, copy.ViewTemplateId != DB.ElementId.InvalidElementId])
