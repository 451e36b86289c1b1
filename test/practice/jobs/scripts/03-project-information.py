from pyrevit import revit

info = doc.ProjectInformation
with revit.Transaction("Project information"):
    info.Number = "2027-01"
    info.ClientName = "Harbour Trust"
    info.get_Parameter(DB.BuiltInParameter.PROJECT_STATUS).Set("For construction")
result = [info.Number, info.ClientName, info.Status, revit.query.get_project_info().number]
