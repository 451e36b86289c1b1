t = DB.Transaction(doc, "Give two doors one mark")
t.Start()
for door in list(DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType())[:2]:
    door.LookupParameter("Mark").Set("Twin")
t.Commit()
result = {}
for warning in doc.GetWarnings():
    definition = warning.GetFailureDefinitionId()
    row = result.setdefault(str(definition.Guid), {"text": warning.GetDescriptionText(), "severity": str(warning.GetSeverity()), "ids": []})
    row["duplicate"] = definition == DB.BuiltInFailures.GeneralFailures.DuplicateValue
    row["ids"] += [each.Value for each in list(warning.GetFailingElements()) + list(warning.GetAdditionalElements())]
