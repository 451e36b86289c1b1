solid = next(each for each in DB.FilteredElementCollector(doc).OfClass(DB.FillPatternElement) if each.GetFillPattern().IsSolidFill)
view = doc.ActiveView
colours = {}
t = DB.Transaction(doc, "Colour walls")
t.Start()
for wall in DB.FilteredElementCollector(doc, view.Id).OfClass(DB.Wall):
    colour = colours.setdefault(wall.Name, DB.Color(40 * len(colours) % 256, 120, 200))
    settings = DB.OverrideGraphicSettings()
    settings.SetSurfaceForegroundPatternId(solid.Id).SetSurfaceForegroundPatternColor(colour)
    settings.SetCutForegroundPatternId(solid.Id).SetCutForegroundPatternColor(colour)
    view.SetElementOverrides(wall.Id, settings)
t.Commit()
result = {name: [colour.Red, colour.Green, colour.Blue] for name, colour in colours.items()}
