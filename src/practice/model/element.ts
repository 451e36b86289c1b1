import { categories } from '../ifc/categories.ts';
import type { ElementData, ParameterDefinition, ParameterValue, Point } from './data.ts';

export type ModelElement = ElementData & {
  /** How far it has been turned about the origin, and then moved, since it was loaded. */
  pose?: { rotation: number; offset: Point };
  /** Set once the file's geometry no longer fits. A straight wall is `rebuilt` from its parameters. */
  shape?: 'rebuilt' | 'borrowed' | 'unknown';
  /** The loaded element whose geometry is `borrowed`. The `pose` then starts from where that one was. */
  lenderId?: number;
  /** On a floor that a script made. The outline is its top face, anticlockwise. */
  slab?: { outline: Point[]; thickness: number };
  /** In plan, so the rooms that it was loaded between may no longer be its rooms. */
  hasMoved?: boolean;
  pinned?: boolean;
  view?: ViewState;
  /** On a `ViewFamilyType`. */
  viewType?: ViewState['type'];
  /** On a `Viewport`, whose host is its sheet. */
  viewId?: number;
  centre?: Point;
};

/** `OverrideGraphicSettings` by property name. */
export type Overrides = Record<string, unknown>;

export type ViewState = {
  type: 'FloorPlan' | 'ThreeD' | 'DrawingSheet';
  /** A plan's `GenLevel`. */
  levelId?: number;
  overrides: Map<number, Overrides>;
  /** Element ids and `BuiltInCategory` names, as in the next two. */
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

export const readBuiltIn = (element: ModelElement, builtIn: string): ParameterValue =>
  element.values[slotOf(element, builtIn) ?? -1] ?? null;

export const readNumber = (element: ModelElement | undefined, builtIn: string): number | undefined => {
  const value = element && readBuiltIn(element, builtIn);
  return typeof value === 'number' ? value : undefined;
};

/** Writes those of the built-in parameters that the element has. */
export const writeBuiltIns = (element: ModelElement, values: Record<string, ParameterValue>): void => {
  for (const [builtIn, value] of Object.entries(values)) {
    const slot = slotOf(element, builtIn);
    if (slot !== undefined) element.values[slot] = value;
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
