import type { ParameterDefinition } from '../model/data.ts';
import { editable, fixed } from './definitions.ts';

export const typeBuiltIns = (className: string, category: string): ParameterDefinition[] =>
  className === 'TextNoteType' ? [...NAMES, ...OF_TEXT] : [...NAMES, ...IDENTITY, ...(BY_CATEGORY[category] ?? [])];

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

const NAMES = [
  fixed(-1002001, 'ALL_MODEL_TYPE_NAME SYMBOL_NAME_PARAM', 'Type Name'),
  fixed(-1002002, 'SYMBOL_FAMILY_NAME_PARAM ALL_MODEL_FAMILY_NAME', 'Family Name'),
];

const IDENTITY = [
  editable(-1001405, 'ALL_MODEL_TYPE_MARK WINDOW_TYPE_ID', 'Type Mark'),
  editable(-1010105, 'ALL_MODEL_TYPE_COMMENTS', 'Type Comments'),
  editable(-1010103, 'ALL_MODEL_DESCRIPTION', 'Description'),
  editable(-1010108, 'ALL_MODEL_MANUFACTURER', 'Manufacturer'),
  editable(-1010109, 'ALL_MODEL_MODEL', 'Model'),
  editable(-1010104, 'ALL_MODEL_URL', 'URL'),
  editable(-1001205, 'ALL_MODEL_COST DOOR_COST', 'Cost', 'number'),
  editable(-1140422, 'KEYNOTE_PARAM', 'Keynote'),
  editable(-1002500, 'UNIFORMAT_CODE', 'Assembly Code'),
  fixed(-1002501, 'UNIFORMAT_DESCRIPTION', 'Assembly Description'),
];

const OF_TEXT = [editable(-1006301, 'TEXT_SIZE', 'Text Size', 'length'), editable(-1006300, 'TEXT_FONT', 'Text Font')];

const fireRating = editable(-1001206, 'DOOR_FIRE_RATING FIRE_RATING', 'Fire Rating');
const purpose = editable(-1001006, 'FUNCTION_PARAM', 'Function', [
  'Interior',
  'Exterior',
  'Foundation',
  'Retaining',
  'Soffit',
  'Core-shaft',
]);
const floorThickness = fixed(-1001902, 'FLOOR_ATTR_DEFAULT_THICKNESS_PARAM', 'Default Thickness', 'length');

const OF_OPENING = [
  ...openingSizes,
  editable(-1001305, 'FAMILY_ROUGH_WIDTH_PARAM', 'Rough Width', 'length'),
  editable(-1001304, 'FAMILY_ROUGH_HEIGHT_PARAM', 'Rough Height', 'length'),
];

const BY_CATEGORY: Record<string, ParameterDefinition[]> = {
  OST_Walls: [fixed(-1001000, 'WALL_ATTR_WIDTH_PARAM', 'Width', 'length'), fireRating, purpose],
  OST_Floors: [floorThickness, purpose],
  OST_StructuralFoundation: [floorThickness],
  OST_Roofs: [fixed(-1001600, 'ROOF_ATTR_DEFAULT_THICKNESS_PARAM', 'Default Thickness', 'length')],
  OST_Ceilings: [fixed(-1002206, 'CEILING_THICKNESS', 'Thickness', 'length')],
  OST_Doors: [...OF_OPENING, fireRating, purpose],
  OST_Windows: OF_OPENING,
  OST_Casework: openingSizes,
};
