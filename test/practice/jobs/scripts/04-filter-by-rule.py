from System.Collections.Generic import List

view = doc.ActiveView
categories = List[DB.ElementId]([DB.ElementId(DB.BuiltInCategory.OST_Walls)])
rule = DB.ParameterFilterRuleFactory.CreateContainsRule(DB.ElementId(DB.BuiltInParameter.ALL_MODEL_TYPE_NAME), "Exterior")
t = DB.Transaction(doc, "Exterior walls in red")
t.Start()
made = DB.ParameterFilterElement.Create(doc, "Exterior walls", categories, DB.ElementParameterFilter(rule))
view.AddFilter(made.Id)
view.SetFilterOverrides(made.Id, DB.OverrideGraphicSettings().SetProjectionLineColor(DB.Color(255, 0, 0)))
view.SetFilterVisibility(made.Id, True)
t.Commit()
result = [[doc.GetElement(each).Name, view.GetFilterOverrides(each).ProjectionLineColor.Red] for each in view.GetFilters()]
