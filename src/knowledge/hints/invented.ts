const collect = (name: string): string => `DB.FilteredElementCollector(doc).OfClass(DB.${name})`;

const BY_STORAGE = 'AsString(), AsDouble(), AsInteger() or AsElementId(), as StorageType says';

/** From Revit 2026 a plain number fits several constructors on IronPython 2.7, and before 2024 none takes an Int64. */
export const ID_FROM_NUMBER =
  'DB.ElementId(System.Int64(number)) after import System (before Revit 2024, the plain number)';

/** Names that get guessed, as `Owner.Member`, and what the Revit API has instead. */
export const INSTEAD: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'DB.Collector': 'DB.FilteredElementCollector(doc)',
    'DB.Room': 'DB.Architecture.Room',
    'DB.Stairs': 'DB.Architecture.Stairs',
    'DB.StructuralType': 'DB.Structure.StructuralType',
    'DB.Duct': 'DB.Mechanical.Duct',
    'DB.Space': 'DB.Mechanical.Space',
    'DB.Pipe': 'DB.Plumbing.Pipe',
    'DB.Roof': 'DB.RoofBase',
    'DB.Sheet': 'DB.ViewSheet',
    'DB.Schedule': 'DB.ViewSchedule',
    'DB.Door': 'OfCategory(DB.BuiltInCategory.OST_Doors): doors are DB.FamilyInstance elements',
    'DB.Window': 'OfCategory(DB.BuiltInCategory.OST_Windows): windows are DB.FamilyInstance elements',
    'DB.DisplayUnitType': 'DB.UnitTypeId, as in DB.UnitTypeId.Millimeters',
    'DB.ParameterType': 'DB.SpecTypeId, as in DB.SpecTypeId.Length',
    'DB.UnitType': 'DB.SpecTypeId, as in DB.SpecTypeId.Length',
    'InternalDefinition.ParameterType': 'GetDataType()',
    'Document.WallTypes': collect('WallType'),
    'Document.FloorTypes': collect('FloorType'),
    'Document.Families': collect('Family'),
    'Document.Levels': collect('Level'),
    'Document.Views': collect('View'),
    'Document.GetViews': collect('View'),
    'Document.Elements': 'DB.FilteredElementCollector(doc) with a filter',
    'Document.FilteredElementCollector': 'DB.FilteredElementCollector(doc)',
    'Document.Selection': 'uidoc.Selection',
    'Document.GetElementById': `doc.GetElement with ${ID_FROM_NUMBER}`,
    'Document.NewWall': 'DB.Wall.Create',
    'Document.NewFloor': 'DB.Floor.Create',
    'Document.NewCeiling': 'DB.Ceiling.Create',
    'Document.NewLevel': 'DB.Level.Create',
    'Document.NewGrid': 'DB.Grid.Create',
    'Parameter.Value': BY_STORAGE,
    'Parameter.GetValue': BY_STORAGE,
    'Parameter.SetValue': 'Set(value)',
    'Parameter.Name': 'Definition.Name',
    'ElementId.IntegerValue': 'Value (Revit 2026 removed IntegerValue)',
    'ElementId.Value': 'IntegerValue (Value came with Revit 2024)',
    'Family.GetSymbols': 'GetFamilySymbolIds()',
    'Family.Symbols': 'GetFamilySymbolIds()',
    'FilteredElementCollector.Where': 'a list comprehension',
    'FilteredElementCollector.First': 'FirstElement()',
    'FilteredElementCollector.FirstOrDefault': 'FirstElement()',
    'FilteredElementCollector.ToList': 'list(collector)',
    'FilteredElementCollector.Count': 'GetElementCount()',
    'Transaction.Rollback': 'RollBack()',
    'Edge.Curve': 'AsCurve()',
    'Line.Create': 'DB.Line.CreateBound(start, end)',
    'DirectShape.Create': 'DB.DirectShape.CreateElement(doc, category_id)',
    'BuiltInParameter.ALL_MODEL_COMMENTS': 'ALL_MODEL_INSTANCE_COMMENTS',
    'BuiltInParameter.TYPE_MARK': 'ALL_MODEL_TYPE_MARK',
    'BuiltInParameter.WALL_HEIGHT': 'WALL_USER_HEIGHT_PARAM',
  }),
);
