door = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType().FirstElement()
plan = next(view for view in DB.FilteredElementCollector(doc).OfClass(DB.ViewPlan) if not view.IsTemplate and view.GenLevel.Id == door.LevelId)
tagged = set(each for tag in DB.FilteredElementCollector(doc, plan.Id).OfClass(DB.IndependentTag) for each in tag.GetTaggedLocalElementIds())
texts = []
t = DB.Transaction(doc, "Tag all")
t.Start()
for door in DB.FilteredElementCollector(doc, plan.Id).OfCategory(DB.BuiltInCategory.OST_Doors).ToElements():
    if door.Id not in tagged:
        tag = DB.IndependentTag.Create(doc, plan.Id, DB.Reference(door), False, DB.TagMode.TM_ADDBY_CATEGORY, DB.TagOrientation.Horizontal, door.Location.Point)
        texts.append(tag.TagText)
for room in DB.FilteredElementCollector(doc, plan.Id).OfCategory(DB.BuiltInCategory.OST_Rooms).ToElements():
    point = room.Location.Point
    doc.Create.NewRoomTag(DB.LinkElementId(room.Id), DB.UV(point.X, point.Y), plan.Id)
t.Commit()
room_tags = DB.FilteredElementCollector(doc, plan.Id).OfCategory(DB.BuiltInCategory.OST_RoomTags)
result = {"doors": sorted(texts), "rooms": sorted(tag.Room.Number for tag in room_tags)}
