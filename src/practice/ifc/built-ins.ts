import type { ParameterDefinition, UnitKind } from '../model/data.ts';

/** The built-in parameters of an element of this class and category. */
export const builtInsOf = (className: string, category: string, isType = false): ParameterDefinition[] => {
  if (className === 'Family') return [];
  const own = isType ? TYPES[category] : INSTANCES[category];
  const standsAlone = /^(?:Level|Grid|Room|Space|Area|Material|ProjectInfo|View\w+)$/.test(className);
  const common = isType ? ANY_TYPE : standsAlone ? [] : ANY_INSTANCE;
  const ofClass = /^(?:FamilyInstance|Panel|Mullion)$/.test(className) ? ON_FAMILY_INSTANCE : [];
  return [...new Set([...common, ...ofClass, ...(own ?? [])])];
};

/** The value of each `BuiltInParameter` that is simulated. */
export const builtInIds: Record<string, number> = {};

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
const editable = (id: number, names: string, name: string, kind: Kind = 'text'): ParameterDefinition => {
  const builtIn = names.split(' ');
  for (const each of builtIn) builtInIds[each] = id;
  const hasUnit = kind !== 'text' && kind !== 'integer' && kind !== 'number' && kind !== 'element';
  return { name, storage: STORAGE[kind] ?? 'Double', ...(hasUnit && { unit: kind }), builtIn, readOnly: false };
};

const fixed = (...args: Parameters<typeof editable>): ParameterDefinition => ({ ...editable(...args), readOnly: true });

const mark = editable(-1001203, 'ALL_MODEL_MARK DOOR_NUMBER', 'Mark');
const comments = editable(-1010106, 'ALL_MODEL_INSTANCE_COMMENTS', 'Comments');
const guid = editable(-1019000, 'IFC_GUID', 'IfcGUID');
const area = fixed(-1012805, 'HOST_AREA_COMPUTED', 'Area', 'area');
const volume = fixed(-1012806, 'HOST_VOLUME_COMPUTED', 'Volume', 'volume');
const length = fixed(-1004005, 'CURVE_ELEM_LENGTH', 'Length', 'length');
const level = fixed(-1001952, 'LEVEL_PARAM', 'Level', 'element');
const referenceLevel = editable(-1114000, 'RBS_START_LEVEL_PARAM', 'Reference Level', 'element');
const baseLevel = editable(-1001350, 'FAMILY_BASE_LEVEL_PARAM', 'Base Level', 'element');
const datumName = editable(-1008000, 'DATUM_TEXT', 'Name');
const fireRating = editable(-1001206, 'DOOR_FIRE_RATING FIRE_RATING', 'Fire Rating');
const purpose = editable(-1001006, 'FUNCTION_PARAM', 'Function', 'integer');

/** On a door's or window's type, or on the instances when they differ. */
export const openingSizes: ParameterDefinition[] = [
  editable(
    -1001301,
    'FAMILY_WIDTH_PARAM DOOR_WIDTH WINDOW_WIDTH GENERIC_WIDTH FURNITURE_WIDTH CASEWORK_WIDTH',
    'Width',
    'length',
  ),
  editable(
    -1001300,
    'FAMILY_HEIGHT_PARAM DOOR_HEIGHT WINDOW_HEIGHT GENERIC_HEIGHT FURNITURE_HEIGHT CASEWORK_HEIGHT',
    'Height',
    'length',
  ),
];

const ANY_INSTANCE = [
  mark,
  comments,
  guid,
  editable(-1002050, 'ELEM_TYPE_PARAM', 'Type', 'element'),
  editable(-1002051, 'ELEM_FAMILY_PARAM', 'Family', 'element'),
  editable(-1002052, 'ELEM_FAMILY_AND_TYPE_PARAM', 'Family and Type', 'element'),
  fixed(-1002000, 'SYMBOL_ID_PARAM', 'Type Id', 'element'),
];

const ON_FAMILY_INSTANCE = [
  fixed(-1002062, 'SCHEDULE_LEVEL_PARAM', 'Schedule Level', 'element'),
  fixed(-1001352, 'FAMILY_LEVEL_PARAM', 'Level', 'element'),
  area,
  volume,
];

const ANY_TYPE = [
  fixed(-1002001, 'ALL_MODEL_TYPE_NAME SYMBOL_NAME_PARAM', 'Type Name'),
  fixed(-1002002, 'SYMBOL_FAMILY_NAME_PARAM ALL_MODEL_FAMILY_NAME', 'Family Name'),
  editable(-1001405, 'ALL_MODEL_TYPE_MARK WINDOW_TYPE_ID', 'Type Mark'),
  editable(-1010105, 'ALL_MODEL_TYPE_COMMENTS', 'Type Comments'),
  editable(-1010103, 'ALL_MODEL_DESCRIPTION', 'Description'),
  editable(-1010108, 'ALL_MODEL_MANUFACTURER', 'Manufacturer'),
  editable(-1010109, 'ALL_MODEL_MODEL', 'Model'),
  editable(-1010104, 'ALL_MODEL_URL', 'URL'),
  editable(-1001205, 'ALL_MODEL_COST DOOR_COST', 'Cost', 'number'),
  editable(-1140422, 'KEYNOTE_PARAM', 'Keynote'),
  editable(-1002500, 'UNIFORMAT_CODE', 'Assembly Code'),
];

const ON_OPENING = [
  editable(-1001361, 'INSTANCE_SILL_HEIGHT_PARAM', 'Sill Height', 'length'),
  editable(-1001362, 'INSTANCE_HEAD_HEIGHT_PARAM', 'Head Height', 'length'),
];

const ON_ROOM = [
  comments,
  guid,
  editable(-1006900, 'ROOM_NAME', 'Name'),
  editable(-1006901, 'ROOM_NUMBER', 'Number'),
  fixed(-1006902, 'ROOM_AREA', 'Area', 'area'),
  fixed(-1006917, 'ROOM_PERIMETER', 'Perimeter', 'length'),
  fixed(-1006921, 'ROOM_VOLUME', 'Volume', 'volume'),
  fixed(-1006920, 'ROOM_HEIGHT', 'Unbounded Height', 'length'),
  fixed(-1006916, 'ROOM_LEVEL_ID', 'Level', 'element'),
  editable(-1006907, 'ROOM_DEPARTMENT', 'Department'),
  editable(-1006909, 'ROOM_OCCUPANCY', 'Occupancy'),
  editable(-1006903, 'ROOM_FINISH_FLOOR', 'Floor Finish'),
  editable(-1006904, 'ROOM_FINISH_WALL', 'Wall Finish'),
  editable(-1006905, 'ROOM_FINISH_CEILING', 'Ceiling Finish'),
  editable(-1006906, 'ROOM_FINISH_BASE', 'Base Finish'),
];

const INSTANCES: Record<string, ParameterDefinition[]> = {
  OST_Walls: [
    length,
    area,
    volume,
    editable(-1001105, 'WALL_USER_HEIGHT_PARAM', 'Unconnected Height', 'length'),
    editable(-1001107, 'WALL_BASE_CONSTRAINT', 'Base Constraint', 'element'),
    editable(-1001108, 'WALL_BASE_OFFSET', 'Base Offset', 'length'),
    editable(-1001103, 'WALL_HEIGHT_TYPE', 'Top Constraint', 'element'),
    editable(-1001109, 'WALL_TOP_OFFSET', 'Top Offset', 'length'),
    editable(-1001596, 'WALL_STRUCTURAL_SIGNIFICANT', 'Structural', 'yesNo'),
    editable(-1001007, 'WALL_ATTR_ROOM_BOUNDING', 'Room Bounding', 'yesNo'),
  ],
  OST_Floors: [
    level,
    area,
    volume,
    fixed(-1001953, 'HOST_PERIMETER_COMPUTED', 'Perimeter', 'length'),
    editable(-1001951, 'FLOOR_HEIGHTABOVELEVEL_PARAM', 'Height Offset From Level', 'length'),
  ],
  OST_Roofs: [editable(-1001708, 'ROOF_BASE_LEVEL_PARAM', 'Base Level', 'element'), area, volume],
  OST_Ceilings: [level, area, volume],
  OST_StructuralFoundation: [volume],
  OST_StructuralFraming: [
    fixed(-1001375, 'INSTANCE_LENGTH_PARAM', 'Length', 'length'),
    editable(-1001383, 'INSTANCE_REFERENCE_LEVEL_PARAM', 'Reference Level', 'element'),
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
  OST_Levels: [datumName, guid, editable(-1007102, 'LEVEL_ELEV', 'Elevation', 'length')],
  OST_Grids: [datumName],
  OST_Views: [editable(-1005112, 'VIEW_NAME', 'View Name')],
  OST_Sheets: [editable(-1007400, 'SHEET_NAME', 'Sheet Name'), editable(-1007401, 'SHEET_NUMBER', 'Sheet Number')],
  OST_Stairs: [editable(-1007200, 'STAIRS_BASE_LEVEL_PARAM', 'Base Level', 'element')],
  OST_Materials: [mark, comments],
  OST_ProjectInformation: [
    editable(-1006316, 'PROJECT_NUMBER', 'Project Number'),
    editable(-1006317, 'PROJECT_NAME', 'Project Name'),
    editable(-1006318, 'PROJECT_ADDRESS', 'Project Address'),
    editable(-1006319, 'CLIENT_NAME', 'Client Name'),
    editable(-1006320, 'PROJECT_STATUS', 'Project Status'),
  ],
};

const TYPES: Record<string, ParameterDefinition[]> = {
  OST_Walls: [fixed(-1001000, 'WALL_ATTR_WIDTH_PARAM', 'Width', 'length'), fireRating, purpose],
  OST_Floors: [fixed(-1001902, 'FLOOR_ATTR_DEFAULT_THICKNESS_PARAM', 'Default Thickness', 'length'), purpose],
  OST_Doors: [...openingSizes, fireRating, purpose],
  OST_Windows: openingSizes,
};
