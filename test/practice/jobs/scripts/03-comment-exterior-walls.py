changed = 0
t = DB.Transaction(doc, "Mark exterior walls")
t.Start()
try:
    for wall in DB.FilteredElementCollector(doc).OfClass(DB.Wall):
        comments = wall.get_Parameter(DB.BuiltInParameter.ALL_MODEL_INSTANCE_COMMENTS)
        if wall.WallType.Function == DB.WallFunction.Exterior and not comments.IsReadOnly:
            changed += int(comments.Set("Exterior"))
    t.Commit()
except Exception:
    if t.HasStarted() and not t.HasEnded():
        t.RollBack()
    raise
result = {"changed": changed, "status": str(t.GetStatus())}
