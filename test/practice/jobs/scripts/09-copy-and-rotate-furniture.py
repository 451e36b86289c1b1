import math

item = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Furniture).WhereElementIsNotElementType().FirstElement()
t = DB.Transaction(doc, "Copy")
t.Start()
copy = doc.GetElement(list(DB.ElementTransformUtils.CopyElement(doc, item.Id, DB.XYZ(5, 0, 0)))[0])
point = copy.Location.Point
DB.ElementTransformUtils.RotateElement(doc, copy.Id, DB.Line.CreateBound(point, point + DB.XYZ.BasisZ), math.pi / 2)
t.Commit()
result = {
    "apart": copy.Location.Point.DistanceTo(item.Location.Point),
    "turned": math.degrees(copy.FacingOrientation.AngleTo(item.FacingOrientation)),
    "origin": copy.GetTransform().Origin.IsAlmostEqualTo(copy.Location.Point),
    "same_type": copy.Symbol.Id == item.Symbol.Id,
}
