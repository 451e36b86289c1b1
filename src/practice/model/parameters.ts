import type { ParameterDefinition, ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { changeType, rename } from './edits.ts';
import { type ModelElement, readNumber, setRoomText } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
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

/** `Parameter.Set`, with what Revit's regeneration would do next. False when the value has the wrong storage type. */
export const setParameter = (
  document: Document,
  element: ModelElement,
  slot: number,
  storage: ParameterDefinition['storage'],
  value: string | number,
): boolean => {
  const definition = element.parameters[slot];
  if (!definition || definition.readOnly) throw new RevitError('InvalidOperation', 'The parameter is read-only.');
  document.requireTransaction();
  if (storage !== definition.storage && !(storage === 'Integer' && definition.storage === 'Double')) return false;
  if (value === element.values[slot]) return true;
  if (typeof value === 'string') setText(document, element, slot, value);
  else if (storage === 'ElementId') setReference(document, element, definition, value);
  else setNumber(document, element, slot, value);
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
  if (!isOneOf(definition, 'ELEM_TYPE_PARAM', 'ELEM_FAMILY_PARAM', 'ELEM_FAMILY_AND_TYPE_PARAM')) {
    throw new NotSimulated(`Setting "${definition.name}" to another element`);
  }
  changeType(document, element, id);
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
      else if (definition?.builtIn && definition.unit === 'length') draft.shape = 'unknown';
      draft.values[slot] = value;
    });
  }
};
