phase = list(doc.Phases)[-1]
seen = {}
with DB.Transaction(doc, "Renumber doors") as t:
    t.Start()
    for door in DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType():
        room = door.ToRoom[phase] or door.FromRoom[phase]
        if room is None:
            continue
        seen[room.Number] = seen.get(room.Number, 0) + 1
        door.get_Parameter(DB.BuiltInParameter.ALL_MODEL_MARK).Set("%s-%d" % (room.Number, seen[room.Number]))
    t.Commit()
result = seen
