top = max(level.Elevation for level in DB.FilteredElementCollector(doc).OfClass(DB.Level))
group = DB.TransactionGroup(doc, "Set out")
group.Start()
t = DB.Transaction(doc, "Datums")
t.Start()
level = DB.Level.Create(doc, top + 3500 / 304.8)
level.Name = "Plant"
grids = []
for index, name in enumerate(["X1", "X2", "X3"]):
    grid = DB.Grid.Create(doc, DB.Line.CreateBound(DB.XYZ(index * 20, 100, 0), DB.XYZ(index * 20, 160, 0)))
    grid.Name = name
    grid.Pinned = True
    grids.append(grid)
t.Commit()
group.Assimilate()
result = {"level": level.Name, "rise": level.Elevation - top, "grids": [[grid.Name, grid.Curve.Length, grid.IsCurved] for grid in grids]}
