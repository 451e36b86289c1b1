// The built-in parameters of views, sheets and what is put on them.
import type { ParameterDefinition } from '../model/data.ts';
import { editable, fixed, unlisted } from './definitions.ts';

/** Undefined for an element of the building. */
export const drawingBuiltIns = (className: string, category: string): ParameterDefinition[] | undefined =>
  category === 'OST_TitleBlocks'
    ? ON_TITLE_BLOCK
    : (BY_CLASS[className] ?? (/Tags$|Lines$|^$/.test(category) ? [] : undefined));

const DISCIPLINES = {
  1: 'Architectural',
  2: 'Structural',
  4: 'Mechanical',
  8: 'Electrical',
  16: 'Plumbing',
  4095: 'Coordination',
};

const viewName = editable(-1005112, 'VIEW_NAME', 'View Name');
const template = editable(-1005176, 'VIEW_TEMPLATE', 'View Template', 'element');

const ON_VIEW = [
  viewName,
  template,
  editable(-1005114, 'VIEW_DESCRIPTION', 'Title on Sheet'),
  editable(-1005150, 'VIEW_SCALE', 'Scale Value    1:', 'integer'),
  editable(-1005151, 'VIEW_SCALE_PULLDOWN_METRIC', 'View Scale', 'integer'),
  editable(-1011002, 'VIEW_DETAIL_LEVEL', 'Detail Level', ['', 'Coarse', 'Medium', 'Fine']),
  editable(-1005163, 'VIEW_DISCIPLINE', 'Discipline', Object.assign([], DISCIPLINES)),
  unlisted(editable(-1005165, 'MODEL_GRAPHICS_STYLE', 'Visual Style', 'integer')),
  fixed(-1005206, 'VIEWPORT_SHEET_NUMBER', 'Sheet Number'),
  fixed(-1005207, 'VIEWPORT_SHEET_NAME', 'Sheet Name'),
  unlisted(fixed(-1006601, 'VIEWER_SHEET_NUMBER', 'Sheet Number')),
];

const ON_MODEL_VIEW = [
  ...ON_VIEW,
  unlisted(fixed(-1006961, 'VIS_GRAPHICS_MODEL', 'V/G Overrides Model')),
  unlisted(fixed(-1006964, 'VIS_GRAPHICS_FILTERS', 'V/G Overrides Filters')),
  editable(-1012102, 'VIEW_PHASE', 'Phase', 'element'),
  editable(-1005090, 'VIEWER_CROP_REGION', 'Crop View', 'yesNo'),
  editable(-1005091, 'VIEWER_CROP_REGION_VISIBLE', 'Crop Region Visible', 'yesNo'),
  editable(-1005094, 'VIEWER_ANNOTATION_CROP_ACTIVE', 'Annotation Crop', 'yesNo'),
  editable(-1012202, 'VIEWER_VOLUME_OF_INTEREST_CROP', 'Scope Box', 'element'),
];

/** A title block shows these of its sheet. */
export const sheetTexts: ParameterDefinition[] = [
  editable(-1007400, 'SHEET_NAME', 'Sheet Name'),
  editable(-1007401, 'SHEET_NUMBER', 'Sheet Number'),
  editable(-1007404, 'SHEET_DRAWN_BY', 'Drawn By'),
  editable(-1007405, 'SHEET_CHECKED_BY', 'Checked By'),
  editable(-1007407, 'SHEET_DESIGNED_BY', 'Designed By'),
  editable(-1007408, 'SHEET_APPROVED_BY', 'Approved By'),
  editable(-1006322, 'SHEET_ISSUE_DATE', 'Sheet Issue Date'),
];

const ON_TITLE_BLOCK = [
  ...sheetTexts,
  fixed(-1007410, 'SHEET_WIDTH', 'Sheet Width', 'length'),
  fixed(-1007411, 'SHEET_HEIGHT', 'Sheet Height', 'length'),
];

const BY_CLASS: Record<string, ParameterDefinition[]> = {
  ViewPlan: [...ON_MODEL_VIEW, fixed(-1005166, 'PLAN_VIEW_LEVEL', 'Associated Level')],
  View3D: ON_MODEL_VIEW,
  ViewSection: ON_MODEL_VIEW,
  ViewDrafting: ON_VIEW,
  ViewSchedule: [viewName, template],
  ViewSheet: [
    ...sheetTexts,
    editable(-1007406, 'SHEET_SCHEDULED', 'Appears In Sheet List', 'yesNo'),
    fixed(-1007412, 'SHEET_CURRENT_REVISION', 'Current Revision'),
    fixed(-1007415, 'SHEET_CURRENT_REVISION_DATE', 'Current Revision Date'),
    fixed(-1007414, 'SHEET_CURRENT_REVISION_DESCRIPTION', 'Current Revision Description'),
  ],
  Viewport: [
    editable(-1005201, 'VIEWPORT_DETAIL_NUMBER', 'Detail Number'),
    fixed(-1005203, 'VIEWPORT_VIEW_NAME', 'View Name'),
  ],
  ScheduleSheetInstance: [],
  TextNote: [],
  Revision: [],
};

/** The fields that a material take-off adds. */
export const materialFields: ParameterDefinition[] = [
  fixed(-1140355, 'MATERIAL_NAME', 'Material: Name'),
  fixed(-1140360, 'MATERIAL_AREA', 'Material: Area', 'area'),
  fixed(-1140361, 'MATERIAL_VOLUME', 'Material: Volume', 'volume'),
];
