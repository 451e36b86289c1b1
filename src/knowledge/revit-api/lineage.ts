/** The classes that scripts meet most, under their base classes. A name without a dot is in `DB`. */
const CHILDREN: Record<string, string> = {
  '':
    'ApplicationServices.Application UI.UIApplication UI.UIDocument UI.UIView UI.Selection.Selection ' +
    'UI.Selection.ISelectionFilter IFailuresPreprocessor',
  APIObject:
    'Category CategoryNameMap Settings Parameter ParameterSet ParameterMap Location GeometryObject Transform Color ' +
    'IntersectionResult BoundingBoxXYZ Reference CurveArray PhaseArray DocumentSet DefinitionBindingMap UI.TaskDialog ' +
    'Options DefinitionBindingMapIterator Creation.ItemFactoryBase Creation.Application',
  CategoryNameMap: 'Categories',
  DefinitionBindingMap: 'BindingMap',
  'Creation.ItemFactoryBase': 'Creation.Document',
  Location: 'LocationPoint LocationCurve',
  GeometryObject: 'Curve Solid GeometryInstance GeometryElement',
  Curve: 'Line Arc',
  Surface: 'Plane',
  Definition: 'InternalDefinition',
  ModelPath: 'FilePath',
  WorksetPreview: 'Workset',
  GuidEnum: 'FailureDefinitionId',
  'DB.Events.RevitAPIEventArgs': 'DB.Events.RevitAPISingleEventArgs',
  'DB.Events.RevitAPISingleEventArgs': 'DB.Events.DocumentChangedEventArgs',

  Element:
    'ElementType DatumPlane HostObject Instance SpatialElement Family Material Phase ProjectInfo View Viewport ' +
    'ScheduleSheetInstance ElevationMarker FilterElement FillPatternElement LinePatternElement GraphicsStyle ' +
    'TextElement IndependentTag SpatialElementTag Dimension CurveElement SketchPlane FilledRegion Revision ' +
    'RevisionCloud Group DesignOption ParameterElement BasePoint Opening DirectShape AssemblyInstance ' +
    'DB.Architecture.Stairs DB.Architecture.StairsRun DB.Architecture.StairsLanding DB.Architecture.Railing ' +
    'DB.Architecture.TopographySurface DB.Structure.Rebar',
  DatumPlane: 'Level Grid ReferencePlane',
  HostObject: 'Wall RoofBase CeilingAndFloor MEPCurve',
  RoofBase: 'FootPrintRoof ExtrusionRoof',
  CeilingAndFloor: 'Floor Ceiling',
  MEPCurve: 'DB.Mechanical.Duct DB.Plumbing.Pipe DB.Electrical.CableTrayConduitBase',
  'DB.Electrical.CableTrayConduitBase': 'DB.Electrical.CableTray DB.Electrical.Conduit',
  Instance: 'FamilyInstance RevitLinkInstance ImportInstance',
  FamilyInstance: 'Panel Mullion AnnotationSymbol',
  SpatialElement: 'DB.Architecture.Room DB.Mechanical.Space Area',
  View: 'ViewPlan View3D ViewSection ViewDrafting ViewSheet TableView',
  TableView: 'ViewSchedule',
  FilterElement: 'ParameterFilterElement SelectionFilterElement',
  ParameterElement: 'SharedParameterElement',
  TextElement: 'TextNote',
  SpatialElementTag: 'DB.Architecture.RoomTag DB.Mechanical.SpaceTag AreaTag',
  CurveElement: 'ModelCurve DetailCurve',
  ModelCurve: 'ModelLine',
  DetailCurve: 'DetailLine',

  ElementType:
    'HostObjAttributes InsertableObject LineAndTextAttrSymbol ViewFamilyType DimensionType GroupType AssemblyType ' +
    'RevitLinkType CADLinkType DB.Architecture.StairsType DB.Architecture.StairsRunType ' +
    'DB.Architecture.StairsLandingType DB.Architecture.RailingType DB.Structure.RebarBarType',
  HostObjAttributes: 'WallType FloorType RoofType CeilingType MEPCurveType',
  MEPCurveType: 'DB.Mechanical.DuctType DB.Plumbing.PipeType DB.Electrical.CableTrayType DB.Electrical.ConduitType',
  InsertableObject: 'FamilySymbol',
  FamilySymbol: 'PanelType MullionType AnnotationSymbolType DB.Architecture.RoomTagType',
  LineAndTextAttrSymbol: 'TextElementType FilledRegionType LevelType GridType',
  TextElementType: 'TextNoteType',

  ElementFilter: 'ElementQuickFilter ElementSlowFilter ElementLogicalFilter',
  ElementQuickFilter:
    'ElementCategoryFilter ElementMulticategoryFilter ElementClassFilter ElementMulticlassFilter ' +
    'ElementIsElementTypeFilter ElementIsCurveDrivenFilter ElementIdSetFilter ExclusionFilter FamilySymbolFilter ' +
    'VisibleInViewFilter ElementOwnerViewFilter ElementWorksetFilter BoundingBoxIntersectsFilter ' +
    'BoundingBoxIsInsideFilter BoundingBoxContainsPointFilter',
  ElementSlowFilter:
    'ElementLevelFilter FamilyInstanceFilter ElementParameterFilter DB.Architecture.RoomFilter DB.Architecture.RoomTagFilter DB.Mechanical.SpaceFilter AreaFilter',
  ElementLogicalFilter: 'LogicalAndFilter LogicalOrFilter',
  FilterRule: 'FilterInverseRule FilterValueRule',
  FilterValueRule: 'FilterStringRule FilterNumericValueRule',
  FilterNumericValueRule: 'FilterDoubleRule FilterIntegerRule FilterElementIdRule',
  FilterableValueProvider: 'ParameterValueProvider',
  BaseExportOptions: 'ACADExportOptions',
  ACADExportOptions: 'DWGExportOptions',
};

const qualified = (name: string): string => (name.includes('.') ? name : `DB.${name}`);

/** Each class's base, or '' for one that has none. Names leave out `Autodesk.Revit.`. */
export const baseTypes: Record<string, string> = Object.fromEntries([
  ...Object.keys(CHILDREN).flatMap((base) => (base ? [[qualified(base), '']] : [])),
  ...Object.entries(CHILDREN).flatMap(([base, children]) =>
    children.split(' ').map((child) => [qualified(child), base && qualified(base)]),
  ),
]);

/** The type, then its base classes as far as they are known. */
export const lineage = (type: string | undefined): string[] => (type ? [type, ...lineage(baseTypes[type])] : []);

export const shortName = (type: string): string => type.slice(type.lastIndexOf('.') + 1);
