rule = DB.ParameterFilterRuleFactory.CreateHasNoValueParameterRule(DB.ElementId(DB.BuiltInParameter.ROOM_DEPARTMENT))
rooms = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Rooms).WherePasses(DB.ElementParameterFilter(rule))
result = [{"number": room.Number, "name": DB.Element.Name.__get__(room), "phase": room.get_Parameter(DB.BuiltInParameter.ROOM_PHASE).AsValueString()} for room in rooms]
