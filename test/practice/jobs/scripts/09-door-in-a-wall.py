from Autodesk.Revit.DB.Structure import StructuralType

wall = max(DB.FilteredElementCollector(doc).OfClass(DB.Wall), key=lambda each: each.Location.Curve.Length)
symbol = DB.FilteredElementCollector(doc).OfClass(DB.FamilySymbol).OfCategory(DB.BuiltInCategory.OST_Doors).FirstElement()
t = DB.Transaction(doc, "Door")
t.Start()
if not symbol.IsActive:
    symbol.Activate()
    doc.Regenerate()
door = doc.Create.NewFamilyInstance(wall.Location.Curve.Evaluate(0.5, True), symbol, wall, doc.GetElement(wall.LevelId), StructuralType.NonStructural)
if door.CanFlipFacing:
    door.flipFacing()
t.Commit()
result = [door.Host.Id == wall.Id, door.FacingFlipped, door.Id in wall.FindInserts(True, False, False, False)]
