import { fitToTopLevel, topLevelOf } from './constraints.ts';
import type { ParameterDefinition, ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { changeType, rename } from './edits.ts';
import { type ModelElement, readNumber, setRoomText, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { fitHead, withOpenings } from './openings.ts';
import { isHeightAboveLevel, lift, setElevation } from './placement.ts';
import { checkSheetNumber } from './sheets.ts';
import { reshapeWall } from './walls.ts';

// Above every element id, and still within `IntegerValue`.
const FIRST_PROJECT_PARAMETER_ID = 2_140_000_000;

const projectParameterIds = new Map<string, number>();

/** The id of a parameter that is not built in. IFC identifies a property by its name alone. */
export const projectParameterId = (name: string): number => {
  const id = projectParameterIds.get(name) ?? FIRST_PROJECT_PARAMETER_ID + projectParameterIds.size;
  projectParameterIds.set(name, id);
  return id;
};

/** A wall has either a height of its own or an offset from its top level, and the other one is locked. */
export const isSometimesReadOnly = (definition: ParameterDefinition | undefined): boolean =>
  isOneOf(definition, 'WALL_USER_HEIGHT_PARAM', 'WALL_TOP_OFFSET');

export const isReadOnly = (document: Document, element: ModelElement, slot: number): boolean => {
  const definition = element.parameters[slot];
  if (!isSometimesReadOnly(definition)) return definition?.readOnly ?? true;
  return isOneOf(definition, 'WALL_TOP_OFFSET') === !topLevelOf(document, element);
};

/** `Parameter.Set`, with what Revit's regeneration would do next. False when the value has the wrong storage type. */
export const setParameter = (
  document: Document,
  element: ModelElement,
  slot: number,
  storage: ParameterDefinition['storage'],
  value: string | number,
): boolean => {
  const definition = element.parameters[slot];
  if (!definition || isReadOnly(document, element, slot)) {
    throw new RevitError('InvalidOperation', 'The parameter is read-only.');
  }
  document.requireTransaction();
  if (storage !== definition.storage && !(storage === 'Integer' && definition.storage === 'Double')) return false;
  if (value === element.values[slot]) return true;
  if (typeof value === 'string') setText(document, element, slot, value);
  else if (storage === 'ElementId') setReference(document, element, definition, value);
  else if (isOneOf(definition, 'FAMILY_WIDTH_PARAM', 'FAMILY_HEIGHT_PARAM')) resize(document, element, slot, value);
  else setNumber(document, element, slot, value);
  if (isOneOf(definition, 'WALL_HEIGHT_TYPE', 'WALL_TOP_OFFSET', 'WALL_BASE_OFFSET'))
    fitToTopLevel(document, element.id);
  return true;
};

const isOneOf = (definition: ParameterDefinition | undefined, ...names: string[]): boolean =>
  definition?.builtIn?.some((name) => names.includes(name)) ?? false;

const store =
  (slot: number, value: ParameterValue) =>
  (element: ModelElement): void => {
    element.values[slot] = value;
  };

const setText = (document: Document, element: ModelElement, slot: number, text: string): void => {
  const definition = element.parameters[slot];
  if (isOneOf(definition, 'SHEET_NUMBER')) checkSheetNumber(document, text);
  if (isOneOf(definition, 'DATUM_TEXT', 'VIEW_NAME', 'SHEET_NAME', 'ALL_MODEL_TYPE_NAME'))
    rename(document, element, text);
  else {
    document.update(element.id, (draft) => {
      draft.values[slot] = text;
      if (isOneOf(definition, 'ROOM_NAME', 'ROOM_NUMBER')) setRoomText(draft, {});
    });
  }
};

const setReference = (document: Document, element: ModelElement, definition: ParameterDefinition, id: number): void => {
  if (isOneOf(definition, 'ELEM_TYPE_PARAM', 'ELEM_FAMILY_PARAM', 'ELEM_FAMILY_AND_TYPE_PARAM')) {
    changeType(document, element, id);
  } else if (isOneOf(definition, 'WALL_HEIGHT_TYPE')) {
    if (id !== -1) document.ofKind(id, 'Level');
    document.update(element.id, (wall) => writeBuiltIns(wall, { WALL_HEIGHT_TYPE: id }));
  } else throw new NotSimulated(`Setting "${definition.name}" to another element`);
};

/** Sets the width or height of a door or window, or of its type. */
const resize = (document: Document, element: ModelElement, slot: number, value: number): void => {
  const ids = (element.isType ? document.dependentsOf(element.id) : [element]).map(({ id }) => id);
  withOpenings(document, ids, () => setNumber(document, element, slot, value));
  for (const id of ids) document.update(id, (draft) => fitHead(document, draft));
};

const setNumber = (document: Document, element: ModelElement, slot: number, value: number): void => {
  const definition = element.parameters[slot];
  const height = definition?.builtIn?.find(isHeightAboveLevel);
  const before = height === undefined ? undefined : readNumber(element, height);
  if (isOneOf(definition, 'LEVEL_ELEV')) setElevation(document, element, value);
  else if (isOneOf(definition, 'WALL_USER_HEIGHT_PARAM')) reshapeWall(document, element, store(slot, value));
  else {
    document.update(element.id, (draft) => {
      if (before !== undefined) lift(draft, value - before);
      else if (definition?.builtIn && definition.unit === 'length' && !isSometimesReadOnly(definition))
        draft.shape = 'unknown';
      draft.values[slot] = value;
    });
  }
};
