import { builtInIds } from '../ifc/built-ins.ts';
import { categories } from '../ifc/categories.ts';

/** Values count up from 0, or from the last that was given, as in C#. A closing `…` says that Revit has more members. */
const MEMBERS: Record<string, string> = {
  StorageType: 'None Integer Double String ElementId',
  CategoryType: 'Invalid Model Annotation Internal=4 AnalyticalModel',
  DisplayUnit: 'METRIC IMPERIAL',
  'ApplicationServices.LanguageType': 'English_USA …',
  TransactionStatus: 'Uninitialized Started RolledBack Committed Pending Error Proceed',
  'DB.Events.UndoOperation':
    'TransactionCommitted TransactionRolledBack TransactionGroupRolledBack TransactionUndone TransactionRedone',
  FailureSeverity: 'None Warning Error DocumentCorruption',
  FailureProcessingResult: 'Continue ProceedWithCommit ProceedWithRollBack WaitForUserInput',
  ElementTypeGroup:
    'WallType=2 RoofType FloorType CeilingType=6 GridType=8 LevelType TextNoteType=12 ViewportType=19 ViewType3D=62 ' +
    'ViewTypeSchedule=65 ViewTypeSheet=68 ViewTypeDrafting ViewTypeStructuralPlan ViewTypeFloorPlan ' +
    'ViewTypeCeilingPlan ViewTypeSection ViewTypeDetailView ViewTypeElevation …',

  FamilyPlacementType:
    'OneLevelBased OneLevelBasedHosted TwoLevelsBased ViewBased WorkPlaneBased CurveBased CurveBasedDetail CurveDrivenStructural …',
  WallLocationLine: 'WallCenterline CoreCenterline FinishFaceExterior FinishFaceInterior CoreExterior CoreInterior',
  WallKind: 'Unknown=-1 Basic Curtain Stacked',
  WallFunction: 'Interior Exterior Foundation Retaining Soffit Coreshaft',
  MaterialFunctionAssignment: 'None Structure Substrate Insulation Finish1 Finish2 Membrane=100 StructuralDeck=200',
  SpatialElementBoundaryLocation: 'Finish Center CoreBoundary CoreCenter',
  'DB.Structure.StructuralType': 'NonStructural Beam Brace Column Footing UnknownFraming',

  ViewType:
    'Undefined FloorPlan CeilingPlan Elevation ThreeD Schedule DrawingSheet ProjectBrowser Report DraftingView=10 ' +
    'Legend SystemBrowser EngineeringPlan=115 AreaPlan Section Detail CostReport LoadsReport PresureLossReport ' +
    'ColumnSchedule PanelSchedule Walkthrough Rendering SystemsAnalysisReport Internal=214',
  ViewFamily:
    'Invalid=101 ThreeDimensional Walkthrough ImageView Schedule CostReport Sheet Drafting FloorPlan AreaPlan ' +
    'CeilingPlan Section Detail Elevation LoadsReport PressureLossReport Legend PanelSchedule ' +
    'GraphicalColumnSchedule StructuralPlan …',
  ViewDetailLevel: 'Undefined Coarse Medium Fine',
  ViewDiscipline: 'Architectural=1 Structural Mechanical=4 Electrical=8 Plumbing=16 Coordination=4095',
  DisplayStyle: 'Undefined Wireframe HLR Shading ShadingWithEdges Rendering Realistic FlatColors RealisticWithEdges …',
  ViewDuplicateOption: 'Duplicate AsDependent WithDetailing',
  ViewPlacementOnSheetStatus: 'NotApplicable NotPlaced PartiallyPlaced CompletelyPlaced',
  PlanViewPlane: 'CutPlane TopClipPlane BottomClipPlane ViewDepthPlane UnderlayBottom',
  SheetDuplicateOption: 'DuplicateEmptySheet DuplicateSheetWithDetailing …',
  TemporaryViewMode: 'RevealHiddenElements=1 TemporaryHideIsolate …',
  FillPatternTarget: 'Drafting Model None',

  ScheduleFieldType:
    'Instance ElementType Count ViewBased=4 Formula Percentage Room FromRoom ToRoom Material=11 MaterialQuantity …',
  ScheduleFilterType:
    'Invalid HasParameter Equal NotEqual GreaterThan GreaterThanOrEqual LessThan LessThanOrEqual Contains ' +
    'NotContains BeginsWith NotBeginsWith EndsWith NotEndsWith HasValue=16 HasNoValue …',
  ScheduleSortOrder: 'Ascending Descending',
  ScheduleFieldDisplayType: 'Standard Totals …',
  ScheduleHorizontalAlignment: 'Left Center Right',
  SectionType: 'None=-1 Header Body Summary Footer',
  TagMode: 'TM_ADDBY_CATEGORY TM_ADDBY_MULTICATEGORY TM_ADDBY_MATERIAL',
  TagOrientation: 'Horizontal Vertical AnyModelDirection',
  LeaderEndCondition: 'Attached Free',
  HorizontalTextAlignment: 'Left Right Center',
  VerticalTextAlignment: 'Top Bottom Middle',

  WorksetKind: 'OtherWorkset FamilyWorkset ViewWorkset StandardWorkset UserWorkset',
  CheckoutStatus: 'OwnedByCurrentUser OwnedByOtherUser NotOwned',
  ModelUpdatesStatus: 'CurrentWithCentral NotYetInCentral DeletedInCentral UpdatedInCentral',
  DetachFromCentralOption:
    'DoNotDetach DetachAndPreserveWorksets DetachAndDiscardWorksets ClearTransmittedSaveAsNewCentral',
  WorksetConfigurationOption: 'OpenAllWorksets CloseAllWorksets OpenLastViewed',
  LinkedFileStatus: 'Loaded Unloaded Imported NotFound …',
  ExportRange: 'CurrentView VisibleRegionOfCurrentView SetOfViews',
  ImageFileType: 'BMP JPEGLossless JPEGMedium JPEGSmallest PNG TARGA TIFF',
  ImageResolution: 'DPI_72 DPI_150 DPI_300 DPI_600',
  FitDirectionType: 'Horizontal Vertical',
  ZoomFitType: 'FitToPage Zoom',

  'UI.TaskDialogResult':
    'None Ok Cancel Retry=4 Yes=6 No Close CommandLink1=1001 CommandLink2 CommandLink3 CommandLink4',
  'UI.TaskDialogCommonButtons': 'None Ok Yes No=4 Cancel=8 Retry=16 Close=32',
  'UI.TaskDialogCommandLinkId': 'CommandLink1=1001 CommandLink2 CommandLink3 CommandLink4',
  'UI.TaskDialogIcon':
    'TaskDialogIconNone TaskDialogIconShield=65532 TaskDialogIconInformation TaskDialogIconError TaskDialogIconWarning',
  'UI.Selection.ObjectType': 'Nothing Element PointOnElement Edge Face LinkedElement Subelement',
};

type Enum = { values: Record<string, number>; isPartial: boolean };

const read = (members: string): Enum => {
  let next = 0;
  const values: Enum['values'] = {};
  for (const [, name = '', given] of members.matchAll(/(\w+)(?:=(\S+))?/g)) {
    next = Number(given ?? next);
    values[name] = next++;
  }
  return { values, isPartial: members.endsWith('…') };
};

const categoryIds = Object.fromEntries(Object.entries(categories).map(([name, { id }]) => [name, id]));

/** The enums that the simulated members take or give, named without `Autodesk.Revit.`. */
export const enums: Record<string, Enum> = {
  ...Object.fromEntries(
    Object.entries(MEMBERS).map(([name, members]) => [name.includes('.') ? name : `DB.${name}`, read(members)]),
  ),
  'DB.BuiltInCategory': { values: { INVALID: -1, ...categoryIds }, isPartial: true },
  'DB.BuiltInParameter': { values: { INVALID: -1, ...builtInIds }, isPartial: true },
};
