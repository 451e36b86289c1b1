import { categories } from '../ifc/categories.ts';
import { builtInIds } from '../ifc/definitions.ts';
import { remember } from '../ifc/relations.ts';
import type { ElementData, ParameterDefinition, ParameterValue, Point } from './data.ts';

export type ModelElement = ElementData & {
  /** How far it has been turned about the origin, and then moved, since it was loaded. */
  pose?: { rotation: number; offset: Point };
  /** Set once the file's geometry no longer fits. A straight wall is `rebuilt` from its parameters. */
  shape?: 'rebuilt' | 'borrowed' | 'unknown';
  /** The loaded element or type whose geometry it borrows. The `pose` then starts from where that one was. */
  lenderId?: number;
  /** On a floor, ceiling or room that a script made. */
  slab?: Slab;
  /** On a room that a script placed badly: the name of Revit's warning. */
  trouble?: 'RoomNotEnclosed' | 'RoomsInSameRegion';
  /** In plan, so the rooms that it was loaded between may no longer be its rooms. */
  hasMoved?: boolean;
  view?: ViewState;
  /** The view or sheet that it is drawn in. */
  ownerViewId?: number;
  /** What a tag labels, or a viewport shows. */
  subjectId?: number;
  /** Properties that the Python face keeps here, so that they roll back. Replace the object, never change it. */
  settings?: Record<string, unknown>;
};

/** An upright prism. `loops` are its top face: outer ones anticlockwise, and holes clockwise. */
export type Slab = { loops: Point[][]; thickness: number };

/** `OverrideGraphicSettings` by property name. */
export type Overrides = Record<string, unknown>;

export type ViewState = {
  /** A `ViewType` name. */
  type: string;
  isTemplate?: boolean;
  /** On a dependent view. */
  primaryId?: number;
  /** A plan's `GenLevel`. */
  levelId?: number;
  /** By element id or `BuiltInCategory` name, as in the next three. */
  overrides: Map<number | string, Overrides>;
  hidden: Set<number | string>;
  hiddenForNow: Set<number | string>;
  isolated?: Set<number | string>;
};

/** The `BuiltInCategory` name of `Element.Category`. */
export const categoryOf = ({ className, category }: ModelElement): string | undefined =>
  className === 'Family' || !category ? undefined : category;

export const categoryName = (element: ModelElement): string | null =>
  categories[categoryOf(element) ?? '']?.name ?? null;

/** An element as results and change sets show it. */
export const summarize = (element: ModelElement): Record<string, unknown> => ({
  id: element.id,
  category: categoryName(element),
  name: element.name,
  class: element.className,
});

const builtInSlots = new WeakMap<readonly ParameterDefinition[], Map<string, number>>();

/** Where the built-in parameter is in `parameters` and `values`. */
export const slotOf = ({ parameters }: ModelElement, builtIn: string): number | undefined => {
  let slots = builtInSlots.get(parameters);
  if (!slots) {
    slots = new Map(parameters.flatMap((definition, slot) => (definition.builtIn ?? []).map((name) => [name, slot])));
    builtInSlots.set(parameters, slots);
  }
  return slots.get(builtIn);
};

// Above every element id, and still within `IntegerValue`.
const FIRST_PROJECT_PARAMETER_ID = 2_140_000_000;

const projectParameterIds = new Map<string, number>();

/** IFC identifies a property by its name alone. */
export const parameterId = ({ name, builtIn }: ParameterDefinition): number =>
  builtInIds[builtIn?.[0] ?? ''] ??
  remember(projectParameterIds, name, () => FIRST_PROJECT_PARAMETER_ID + projectParameterIds.size);

const slotsById = new WeakMap<readonly ParameterDefinition[], Map<number, number>>();

export const slotOfId = ({ parameters }: ModelElement, id: number): number | undefined => {
  const slots =
    slotsById.get(parameters) ?? new Map(parameters.map((definition, slot) => [parameterId(definition), slot]));
  slotsById.set(parameters, slots);
  return slots.get(id);
};

export const readBuiltIn = (element: ModelElement, builtIn: string): ParameterValue =>
  element.values[slotOf(element, builtIn) ?? -1] ?? null;

export const readNumber = (element: ModelElement | undefined, builtIn: string): number | undefined => {
  const value = element && readBuiltIn(element, builtIn);
  return typeof value === 'number' ? value : undefined;
};

/** Of a wall, floor, roof or ceiling type. */
export const thicknessOf = (type: ModelElement | undefined): number | undefined =>
  readNumber(type, 'WALL_ATTR_WIDTH_PARAM') ??
  readNumber(type, 'FLOOR_ATTR_DEFAULT_THICKNESS_PARAM') ??
  readNumber(type, 'ROOF_ATTR_DEFAULT_THICKNESS_PARAM') ??
  readNumber(type, 'CEILING_THICKNESS');

export const writeValue = (element: ModelElement, slot: number, value: ParameterValue, isMeasured = false): void => {
  element.values[slot] = value;
  const { measured = [] } = element;
  if (measured.includes(slot) === isMeasured) return;
  element.measured = isMeasured ? [...measured, slot] : measured.filter((other) => other !== slot);
};

/** Writes those of the built-in parameters that the element has. Areas and volumes take no account of joins. */
export const writeBuiltIns = (element: ModelElement, values: Record<string, ParameterValue>): void => {
  for (const [builtIn, value] of Object.entries(values)) {
    const slot = slotOf(element, builtIn);
    if (slot !== undefined)
      writeValue(element, slot, value, /_(AREA|VOLUME)/.test(builtIn) && element.parameters[slot]?.readOnly);
  }
};

/** A copy that can be changed without touching the original. */
export const copyElement = (element: ModelElement): ModelElement => ({
  ...element,
  values: [...element.values],
  ...(element.view && { view: structuredClone(element.view) }),
});

export const assignType = (element: ModelElement, { id, name, materialIds }: ModelElement): void => {
  Object.assign(element, { typeId: id, name }, materialIds && { materialIds });
  writeBuiltIns(element, {
    ELEM_TYPE_PARAM: id,
    ELEM_FAMILY_PARAM: id,
    ELEM_FAMILY_AND_TYPE_PARAM: id,
    SYMBOL_ID_PARAM: id,
  });
};

/** Revit names a room by its name and its number. */
export const setRoomText = (room: ModelElement, values: Record<string, string>): void => {
  writeBuiltIns(room, values);
  room.name = `${readBuiltIn(room, 'ROOM_NAME') ?? ''} ${readBuiltIn(room, 'ROOM_NUMBER') ?? ''}`;
};
