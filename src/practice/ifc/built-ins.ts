import type { ParameterDefinition, UnitKind } from '../model/data.ts';

/** The built-in parameters of an element of this class and category. */
export const builtInsOf = (className: string, category: string, isType = false): ParameterDefinition[] => {
  if (className === 'Family') return [];
  const own = isType ? TYPES[category] : INSTANCES[category];
  const standsAlone = /^(?:Level|Grid|Room|Space|Area|Material|ProjectInfo)$/.test(className);
  const common = isType ? ANY_TYPE : standsAlone ? [] : ANY_INSTANCE;
  const ofClass = /^(?:FamilyInstance|Panel|Mullion)$/.test(className) ? ON_FAMILY_INSTANCE : [];
  return [...new Set([...common, ...ofClass, ...(own ?? [])])];
};

/** Every `BuiltInParameter` name that a loaded model can have. */
export const builtInNames: Set<string> = new Set();

/** The values of Revit's `WallFunction`, in order. */
export const PURPOSES = ['Interior', 'Exterior', 'Foundation', 'Retaining', 'Soffit', 'Core-shaft'];

type Kind = UnitKind | 'text' | 'integer' | 'number' | 'element';

const STORAGE: Partial<Record<Kind, ParameterDefinition['storage']>> = {
  text: 'String',
  integer: 'Integer',
  yesNo: 'Integer',
  element: 'ElementId',
};

/** `names` are the enum's names for one value, separated by spaces. */
const editable = (names: string, name: string, kind: Kind = 'text'): ParameterDefinition => {
  const builtIn = names.split(' ');
  for (const each of builtIn) builtInNames.add(each);
  const hasUnit = kind !== 'text' && kind !== 'integer' && kind !== 'number' && kind !== 'element';
  return { name, storage: STORAGE[kind] ?? 'Double', ...(hasUnit && { unit: kind }), builtIn, readOnly: false };
};

const fixed = (...args: Parameters<typeof editable>): ParameterDefinition => ({ ...editable(...args), readOnly: true });

const mark = editable('ALL_MODEL_MARK DOOR_NUMBER', 'Mark');
const comments = editable('ALL_MODEL_INSTANCE_COMMENTS', 'Comments');
const guid = editable('IFC_GUID', 'IfcGUID');
const area = fixed('HOST_AREA_COMPUTED', 'Area', 'area');
const volume = fixed('HOST_VOLUME_COMPUTED', 'Volume', 'volume');
const length = fixed('CURVE_ELEM_LENGTH', 'Length', 'length');
const level = fixed('LEVEL_PARAM', 'Level', 'element');
const referenceLevel = editable('RBS_START_LEVEL_PARAM', 'Reference Level', 'element');
const baseLevel = editable('FAMILY_BASE_LEVEL_PARAM', 'Base Level', 'element');
const datumName = editable('DATUM_TEXT', 'Name');
const fireRating = editable('DOOR_FIRE_RATING FIRE_RATING', 'Fire Rating');
const purpose = editable('FUNCTION_PARAM', 'Function', 'integer');

/** On a door's or window's type, or on the instances when they differ. */
export const openingSizes: ParameterDefinition[] = [
  editable(
    'FAMILY_WIDTH_PARAM DOOR_WIDTH WINDOW_WIDTH GENERIC_WIDTH FURNITURE_WIDTH CASEWORK_WIDTH',
    'Width',
    'length',
  ),
  editable(
    'FAMILY_HEIGHT_PARAM DOOR_HEIGHT WINDOW_HEIGHT GENERIC_HEIGHT FURNITURE_HEIGHT CASEWORK_HEIGHT',
    'Height',
    'length',
  ),
];

const ANY_INSTANCE = [
  mark,
  comments,
  guid,
  editable('ELEM_TYPE_PARAM', 'Type', 'element'),
  editable('ELEM_FAMILY_PARAM', 'Family', 'element'),
  editable('ELEM_FAMILY_AND_TYPE_PARAM', 'Family and Type', 'element'),
  fixed('SYMBOL_ID_PARAM', 'Type Id', 'element'),
];

const ON_FAMILY_INSTANCE = [fixed('FAMILY_LEVEL_PARAM', 'Level', 'element'), area, volume];

const ANY_TYPE = [
  fixed('ALL_MODEL_TYPE_NAME SYMBOL_NAME_PARAM', 'Type Name'),
  fixed('SYMBOL_FAMILY_NAME_PARAM ALL_MODEL_FAMILY_NAME', 'Family Name'),
  editable('ALL_MODEL_TYPE_MARK WINDOW_TYPE_ID', 'Type Mark'),
  editable('ALL_MODEL_TYPE_COMMENTS', 'Type Comments'),
  editable('ALL_MODEL_DESCRIPTION', 'Description'),
  editable('ALL_MODEL_MANUFACTURER', 'Manufacturer'),
  editable('ALL_MODEL_MODEL', 'Model'),
  editable('ALL_MODEL_URL', 'URL'),
  editable('ALL_MODEL_COST DOOR_COST', 'Cost', 'number'),
  editable('KEYNOTE_PARAM', 'Keynote'),
  editable('UNIFORMAT_CODE', 'Assembly Code'),
];

const ON_OPENING = [
  editable('INSTANCE_SILL_HEIGHT_PARAM', 'Sill Height', 'length'),
  editable('INSTANCE_HEAD_HEIGHT_PARAM', 'Head Height', 'length'),
];

const ON_ROOM = [
  comments,
  guid,
  editable('ROOM_NAME', 'Name'),
  editable('ROOM_NUMBER', 'Number'),
  fixed('ROOM_AREA', 'Area', 'area'),
  fixed('ROOM_PERIMETER', 'Perimeter', 'length'),
  fixed('ROOM_VOLUME', 'Volume', 'volume'),
  fixed('ROOM_HEIGHT', 'Unbounded Height', 'length'),
  fixed('ROOM_LEVEL_ID', 'Level', 'element'),
  editable('ROOM_DEPARTMENT', 'Department'),
  editable('ROOM_OCCUPANCY', 'Occupancy'),
  editable('ROOM_FINISH_FLOOR', 'Floor Finish'),
  editable('ROOM_FINISH_WALL', 'Wall Finish'),
  editable('ROOM_FINISH_CEILING', 'Ceiling Finish'),
  editable('ROOM_FINISH_BASE', 'Base Finish'),
];

const INSTANCES: Record<string, ParameterDefinition[]> = {
  OST_Walls: [
    length,
    area,
    volume,
    editable('WALL_USER_HEIGHT_PARAM', 'Unconnected Height', 'length'),
    editable('WALL_BASE_CONSTRAINT', 'Base Constraint', 'element'),
    editable('WALL_BASE_OFFSET', 'Base Offset', 'length'),
    editable('WALL_HEIGHT_TYPE', 'Top Constraint', 'element'),
    editable('WALL_TOP_OFFSET', 'Top Offset', 'length'),
    editable('WALL_STRUCTURAL_SIGNIFICANT', 'Structural', 'yesNo'),
    editable('WALL_ATTR_ROOM_BOUNDING', 'Room Bounding', 'yesNo'),
  ],
  OST_Floors: [
    level,
    area,
    volume,
    fixed('HOST_PERIMETER_COMPUTED', 'Perimeter', 'length'),
    editable('FLOOR_HEIGHTABOVELEVEL_PARAM', 'Height Offset From Level', 'length'),
  ],
  OST_Roofs: [editable('ROOF_BASE_LEVEL_PARAM', 'Base Level', 'element'), area, volume],
  OST_Ceilings: [level, area, volume],
  OST_StructuralFoundation: [volume],
  OST_StructuralFraming: [
    fixed('INSTANCE_LENGTH_PARAM', 'Length', 'length'),
    editable('INSTANCE_REFERENCE_LEVEL_PARAM', 'Reference Level', 'element'),
  ],
  OST_Columns: [baseLevel],
  OST_StructuralColumns: [baseLevel],
  OST_DuctCurves: [length, referenceLevel],
  OST_PipeCurves: [length, referenceLevel],
  OST_CableTray: [length, referenceLevel],
  OST_Conduit: [length, referenceLevel],
  OST_Doors: ON_OPENING,
  OST_Windows: ON_OPENING,
  OST_Rooms: ON_ROOM,
  OST_MEPSpaces: ON_ROOM,
  OST_Areas: ON_ROOM,
  OST_Levels: [datumName, guid, editable('LEVEL_ELEV', 'Elevation', 'length')],
  OST_Grids: [datumName],
  OST_Materials: [mark, comments],
  OST_ProjectInformation: [
    editable('PROJECT_NUMBER', 'Project Number'),
    editable('PROJECT_NAME', 'Project Name'),
    editable('PROJECT_ADDRESS', 'Project Address'),
    editable('CLIENT_NAME', 'Client Name'),
    editable('PROJECT_STATUS', 'Project Status'),
  ],
};

const TYPES: Record<string, ParameterDefinition[]> = {
  OST_Walls: [fixed('WALL_ATTR_WIDTH_PARAM', 'Width', 'length'), fireRating, purpose],
  OST_Floors: [fixed('FLOOR_ATTR_DEFAULT_THICKNESS_PARAM', 'Default Thickness', 'length'), purpose],
  OST_Doors: [...openingSizes, fireRating, purpose],
  OST_Windows: openingSizes,
};
