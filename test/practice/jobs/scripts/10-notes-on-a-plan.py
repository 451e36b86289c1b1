plan = next(view for view in DB.FilteredElementCollector(doc).OfClass(DB.ViewPlan) if not view.IsTemplate)
options = DB.TextNoteOptions(doc.GetDefaultElementTypeId(DB.ElementTypeGroup.TextNoteType))
options.HorizontalAlignment = DB.HorizontalTextAlignment.Center
t = DB.Transaction(doc, "Notes")
t.Start()
DB.TextNote.Create(doc, plan.Id, DB.XYZ(0, 5, 0), "check on site", options)
DB.TextNote.Create(doc, plan.Id, DB.XYZ(0, 10, 0), "by others", DB.FilteredElementCollector(doc).OfClass(DB.TextNoteType).FirstElementId())
for note in DB.FilteredElementCollector(doc, plan.Id).OfClass(DB.TextNote).ToElements():
    note.Text = note.Text.upper()
t.Commit()
result = [[note.Text.strip(), note.Coord.Y, note.OwnerViewId == plan.Id] for note in DB.FilteredElementCollector(doc).OfClass(DB.TextNote)]
