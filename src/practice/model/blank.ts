// Elements that do not come from the file.
import { randomUUID } from 'node:crypto';
import { builtInsOf } from '../ifc/built-ins.ts';
import type { ParameterDefinition, ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, readNumber, writeBuiltIns } from './element.ts';

const SESSION_GUID = randomUUID();

/** By `ViewFamily`. `type` is the `ViewType`, and `group` the `ElementTypeGroup`. */
export const VIEW_KINDS: Record<string, { label: string; className: string; type: string; group: string }> = {
  FloorPlan: { label: 'Floor Plan', className: 'ViewPlan', type: 'FloorPlan', group: 'FloorPlan' },
  CeilingPlan: { label: 'Ceiling Plan', className: 'ViewPlan', type: 'CeilingPlan', group: 'CeilingPlan' },
  StructuralPlan: { label: 'Structural Plan', className: 'ViewPlan', type: 'EngineeringPlan', group: 'StructuralPlan' },
  ThreeDimensional: { label: '3D View', className: 'View3D', type: 'ThreeD', group: '3D' },
  Section: { label: 'Section', className: 'ViewSection', type: 'Section', group: 'Section' },
  Elevation: { label: 'Elevation', className: 'ViewSection', type: 'Elevation', group: 'Elevation' },
  Detail: { label: 'Detail View', className: 'ViewSection', type: 'Detail', group: 'DetailView' },
  Drafting: { label: 'Drafting View', className: 'ViewDrafting', type: 'DraftingView', group: 'Drafting' },
  Schedule: { label: 'Schedule', className: 'ViewSchedule', type: 'Schedule', group: 'Schedule' },
  Sheet: { label: 'Sheet', className: 'ViewSheet', type: 'DrawingSheet', group: 'Sheet' },
};

export const uniqueIdFor = (id: number): string => `${SESSION_GUID}-${id.toString(16).padStart(8, '0')}`;

export const blankElement = (
  id: number,
  className: string,
  category: string,
  name: string,
  isType = false,
): ModelElement => {
  const parameters = builtInsOf(className, category, isType);
  const values = parameters.map((definition) => (isType ? null : startingValue(definition)));
  return { id, uniqueId: uniqueIdFor(id), className, category, name, parameters, values, ...(isType && { isType }) };
};

const startingValue = ({ storage, readOnly }: ParameterDefinition): ParameterValue => {
  if (storage === 'ElementId') return -1;
  return storage === 'String' || (readOnly && storage === 'Double') ? null : 0;
};

/** An element that a script makes, in the last phase. It is not added yet. */
export const newElement = (
  document: Document,
  className: string,
  category: string,
  { type, levelId }: { type?: ModelElement; levelId?: number } = {},
): ModelElement => {
  document.requireTransaction();
  const element = blankElement(document.elements.newId(), className, category, '');
  const phase = document.ofClass('Phase').at(-1)?.id ?? -1;
  writeBuiltIns(element, { PHASE_CREATED: phase, ROOM_PHASE: phase, ROOM_PHASE_ID: phase });
  if (type) assignType(element, type);
  if (levelId !== undefined) assignLevel(element, levelId);
  return element;
};

const LEVEL_PARAMETERS = (
  'LEVEL_PARAM FAMILY_LEVEL_PARAM SCHEDULE_LEVEL_PARAM INSTANCE_SCHEDULE_ONLY_LEVEL_PARAM WALL_BASE_CONSTRAINT ' +
  'ROOM_LEVEL_ID ROOF_BASE_LEVEL_PARAM FAMILY_BASE_LEVEL_PARAM INSTANCE_REFERENCE_LEVEL_PARAM'
).split(' ');

export const isOwnLevel = (builtIn: string): boolean => LEVEL_PARAMETERS.includes(builtIn);

export const assignLevel = (element: ModelElement, levelId: number): void => {
  element.levelId = levelId;
  writeBuiltIns(element, Object.fromEntries(LEVEL_PARAMETERS.map((name) => [name, levelId])));
};

export const newView = (
  id: number,
  name: string,
  family: string,
  typeId: number | undefined,
  levelId?: number,
): ModelElement => {
  const { className = 'View3D', type = 'ThreeD' } = VIEW_KINDS[family] ?? {};
  const view = blankElement(
    id,
    className,
    { Sheet: 'OST_Sheets', Schedule: 'OST_Schedules' }[family] ?? 'OST_Views',
    name,
  );
  writeBuiltIns(view, {
    ...{ VIEW_NAME: name, SHEET_NAME: name, SHEET_SCHEDULED: 1, VIEW_SCALE: 100, VIEW_SCALE_PULLDOWN_METRIC: 100 },
    // Coarse, architectural, and in hidden line.
    ...{ VIEW_DETAIL_LEVEL: 1, VIEW_DISCIPLINE: 1, MODEL_GRAPHICS_STYLE: 2 },
  });
  return { ...view, typeId, view: { type, levelId, overrides: new Map(), hidden: new Set(), hiddenForNow: new Set() } };
};

export const elevationOf = (level: ModelElement | undefined): number => readNumber(level, 'LEVEL_ELEV') ?? 0;

/** The levels among `elements`, lowest first. */
export const byElevation = (elements: ModelElement[]): ModelElement[] =>
  elements.filter(({ className }) => className === 'Level').sort((a, b) => elevationOf(a) - elevationOf(b));

/** `prefix` and the next number that is not taken. */
export const freeName = (taken: string[], prefix: string, first: number = taken.length + 1): string => {
  const names = new Set(taken);
  let number = first;
  while (names.has(`${prefix}${number}`)) number++;
  return `${prefix}${number}`;
};
