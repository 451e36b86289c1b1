import type { ParameterDefinition } from '../model/data.ts';
import { editable, fixed, unlisted } from './definitions.ts';
import { drawingBuiltIns } from './drawing-built-ins.ts';
import { remember } from './relations.ts';
import { typeBuiltIns } from './type-built-ins.ts';

export { builtInIds } from './definitions.ts';

const known = new Map<string, ParameterDefinition[]>();

/** The built-in parameters of an element of this class and category. */
export const builtInsOf = (className: string, category: string, isType = false): ParameterDefinition[] =>
  remember(known, `${className} ${category} ${isType}`, () => {
    if (className === 'Family') return [];
    if (isType) return [...typeBuiltIns(className, category), categoryId];
    const own = INSTANCES[category] ?? [];
    const drawn = drawingBuiltIns(className, category);
    if (drawn)
      return [...drawn, ...(category === 'OST_TitleBlocks' || className === 'Viewport' ? OF_TYPE : []), categoryId];
    if (/^(?:Level|Grid|Room|Space|Area|Material|ProjectInfo)$/.test(className)) return [...own, categoryId, workset];
    const isFamily = /^(?:FamilyInstance|Panel|Mullion)$/.test(className);
    const isFreeStanding = className === 'FamilyInstance' && own.length === 0;
    return [...new Set([...ANY_INSTANCE, ...(isFamily ? ON_FAMILY : []), ...(isFreeStanding ? ABOVE_LEVEL : own)])];
  });

const mark = editable(-1001203, 'ALL_MODEL_MARK DOOR_NUMBER', 'Mark');
const comments = editable(-1010106, 'ALL_MODEL_INSTANCE_COMMENTS', 'Comments');
const guid = editable(-1019000, 'IFC_GUID', 'IfcGUID');
const area = fixed(-1012805, 'HOST_AREA_COMPUTED', 'Area', 'area');
const volume = fixed(-1012806, 'HOST_VOLUME_COMPUTED', 'Volume', 'volume');
const perimeter = fixed(-1001953, 'HOST_PERIMETER_COMPUTED', 'Perimeter', 'length');
const length = fixed(-1004005, 'CURVE_ELEM_LENGTH', 'Length', 'length');
const memberLength = fixed(-1001375, 'INSTANCE_LENGTH_PARAM', 'Length', 'length');
const level = editable(-1001952, 'LEVEL_PARAM', 'Level', 'element');
const datumName = editable(-1008000, 'DATUM_TEXT', 'Name');
const categoryId = unlisted(fixed(-1140362, 'ELEM_CATEGORY_PARAM', 'Category', 'element'));
const workset = unlisted(editable(-1002053, 'ELEM_PARTITION_PARAM', 'Workset', 'integer'));
const roomBounding = editable(-1001007, 'WALL_ATTR_ROOM_BOUNDING', 'Room Bounding', 'yesNo');

const OF_TYPE = [
  editable(-1002050, 'ELEM_TYPE_PARAM', 'Type', 'element'),
  editable(-1002051, 'ELEM_FAMILY_PARAM', 'Family', 'element'),
  editable(-1002052, 'ELEM_FAMILY_AND_TYPE_PARAM', 'Family and Type', 'element'),
  fixed(-1002000, 'SYMBOL_ID_PARAM', 'Type Id', 'element'),
];

const ANY_INSTANCE = [
  mark,
  comments,
  guid,
  ...OF_TYPE,
  editable(-1012100, 'PHASE_CREATED', 'Phase Created', 'element'),
  editable(-1012101, 'PHASE_DEMOLISHED', 'Phase Demolished', 'element'),
  categoryId,
  workset,
];

const ON_FAMILY = [
  editable(-1001352, 'FAMILY_LEVEL_PARAM', 'Level', 'element'),
  unlisted(fixed(-1002062, 'SCHEDULE_LEVEL_PARAM', 'Level', 'element')),
  unlisted(fixed(-1001365, 'INSTANCE_SCHEDULE_ONLY_LEVEL_PARAM', 'Schedule Level', 'element')),
  area,
  volume,
];

const ABOVE_LEVEL = [
  editable(-1001360, 'INSTANCE_ELEVATION_PARAM', 'Elevation from Level', 'length'),
  editable(-1001364, 'INSTANCE_FREE_HOST_OFFSET_PARAM', 'Offset from Host', 'length'),
];

const ON_OPENING = [
  editable(-1001361, 'INSTANCE_SILL_HEIGHT_PARAM', 'Sill Height', 'length'),
  editable(-1001362, 'INSTANCE_HEAD_HEIGHT_PARAM', 'Head Height', 'length'),
];

const ON_FLOOR = [
  level,
  area,
  volume,
  perimeter,
  fixed(-1001900, 'FLOOR_ATTR_THICKNESS_PARAM', 'Thickness', 'length'),
  editable(-1001951, 'FLOOR_HEIGHTABOVELEVEL_PARAM', 'Height Offset From Level', 'length'),
  editable(-1001954, 'FLOOR_PARAM_IS_STRUCTURAL', 'Structural', 'yesNo'),
];

const ON_COLUMN = [
  editable(-1001350, 'FAMILY_BASE_LEVEL_PARAM', 'Base Level', 'element'),
  editable(-1001357, 'FAMILY_BASE_LEVEL_OFFSET_PARAM', 'Base Offset', 'length'),
  editable(-1001351, 'FAMILY_TOP_LEVEL_PARAM', 'Top Level', 'element'),
  editable(-1001358, 'FAMILY_TOP_LEVEL_OFFSET_PARAM', 'Top Offset', 'length'),
];

const ON_RUN = [
  length,
  editable(-1114000, 'RBS_START_LEVEL_PARAM', 'Reference Level', 'element'),
  fixed(-1114240, 'RBS_CALCULATED_SIZE', 'Size'),
  fixed(-1140324, 'RBS_SYSTEM_NAME_PARAM', 'System Name'),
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
  unlisted(fixed(-1007101, 'LEVEL_NAME', 'Level')),
  editable(-1006922, 'ROOM_UPPER_LEVEL', 'Upper Limit', 'element'),
  editable(-1006924, 'ROOM_UPPER_OFFSET', 'Limit Offset', 'length'),
  editable(-1006925, 'ROOM_LOWER_OFFSET', 'Base Offset', 'length'),
  fixed(-1012113, 'ROOM_PHASE', 'Phase', 'element'),
  unlisted(fixed(-1012112, 'ROOM_PHASE_ID', 'Phase', 'element')),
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
    roomBounding,
    editable(-1001105, 'WALL_USER_HEIGHT_PARAM', 'Unconnected Height', 'length'),
    editable(-1001107, 'WALL_BASE_CONSTRAINT', 'Base Constraint', 'element'),
    editable(-1001108, 'WALL_BASE_OFFSET', 'Base Offset', 'length'),
    editable(-1001103, 'WALL_HEIGHT_TYPE', 'Top Constraint', 'element'),
    editable(-1001109, 'WALL_TOP_OFFSET', 'Top Offset', 'length'),
    fixed(-1001117, 'WALL_TOP_IS_ATTACHED', 'Top is Attached', 'yesNo'),
    editable(-1001596, 'WALL_STRUCTURAL_SIGNIFICANT', 'Structural', 'yesNo'),
    editable(-1001119, 'WALL_STRUCTURAL_USAGE_PARAM', 'Structural Usage', [
      'Non-bearing',
      'Bearing',
      'Shear',
      'Structural combined',
    ]),
    editable(-1001122, 'WALL_KEY_REF_PARAM', 'Location Line', [
      ...['Wall Centerline', 'Core Centerline', 'Finish Face: Exterior', 'Finish Face: Interior'],
      ...['Core Face: Exterior', 'Core Face: Interior'],
    ]),
  ],
  OST_Floors: [...ON_FLOOR, roomBounding],
  OST_StructuralFoundation: ON_FLOOR,
  OST_Roofs: [
    editable(-1001708, 'ROOF_BASE_LEVEL_PARAM', 'Base Level', 'element'),
    editable(-1001701, 'ROOF_LEVEL_OFFSET_PARAM', 'Base Offset From Level', 'length'),
    area,
    volume,
  ],
  OST_Ceilings: [
    level,
    area,
    volume,
    perimeter,
    editable(-1002300, 'CEILING_HEIGHTABOVELEVEL_PARAM', 'Height Offset From Level', 'length'),
  ],
  OST_Stairs: [
    editable(-1007200, 'STAIRS_BASE_LEVEL_PARAM', 'Base Level', 'element'),
    editable(-1007201, 'STAIRS_TOP_LEVEL_PARAM', 'Top Level', 'element'),
    fixed(-1007246, 'STAIRS_ACTUAL_NUM_RISERS', 'Actual Number of Risers', 'integer'),
    fixed(-1007206, 'STAIRS_ACTUAL_RISER_HEIGHT', 'Actual Riser Height', 'length'),
    fixed(-1007250, 'STAIRS_ACTUAL_TREAD_DEPTH', 'Actual Tread Depth', 'length'),
  ],
  OST_StairsRailing: [length],
  OST_StructuralFraming: [
    memberLength,
    editable(-1001383, 'INSTANCE_REFERENCE_LEVEL_PARAM', 'Reference Level', 'element'),
  ],
  OST_Columns: ON_COLUMN,
  OST_StructuralColumns: [...ON_COLUMN, memberLength],
  OST_DuctCurves: ON_RUN,
  OST_PipeCurves: [...ON_RUN, editable(-1140225, 'RBS_PIPE_DIAMETER_PARAM', 'Diameter', 'length')],
  OST_CableTray: ON_RUN,
  OST_Conduit: ON_RUN,
  OST_Doors: ON_OPENING,
  OST_Windows: ON_OPENING,
  OST_Rooms: ON_ROOM,
  OST_MEPSpaces: ON_ROOM,
  OST_Areas: ON_ROOM,
  OST_Levels: [
    datumName,
    guid,
    editable(-1007102, 'LEVEL_ELEV', 'Elevation', 'length'),
    editable(-1007111, 'LEVEL_IS_BUILDING_STORY', 'Building Story', 'yesNo'),
  ],
  OST_Grids: [datumName],
  OST_Materials: [mark, comments],
  OST_ProjectInformation: [
    editable(-1006316, 'PROJECT_NUMBER', 'Project Number'),
    editable(-1006317, 'PROJECT_NAME', 'Project Name'),
    editable(-1006318, 'PROJECT_ADDRESS', 'Project Address'),
    editable(-1006319, 'CLIENT_NAME', 'Client Name'),
    editable(-1006320, 'PROJECT_STATUS', 'Project Status'),
    editable(-1006321, 'PROJECT_ISSUE_DATE', 'Project Issue Date'),
    editable(-1019005, 'PROJECT_AUTHOR', 'Author'),
    editable(-1019006, 'PROJECT_BUILDING_NAME', 'Building Name'),
    editable(-1019008, 'PROJECT_ORGANIZATION_NAME', 'Organization Name'),
    editable(-1019007, 'PROJECT_ORGANIZATION_DESCRIPTION', 'Organization Description'),
  ],
};
