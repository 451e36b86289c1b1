import { isOwnLevel } from './blank.ts';
import { fitToTopLevel, topLevelOf } from './constraints.ts';
import type { ParameterDefinition, ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { changeType, rename } from './edits.ts';
import { type ModelElement, readNumber, setRoomText, slotOf, writeBuiltIns, writeValue } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { straightWall } from './geometry.ts';
import { fitHead, withOpenings } from './openings.ts';
import { heightsOf, lift, setElevation, setLevel } from './placement.ts';
import { fitRoomHeight } from './rooms.ts';
import { checkSheetNumber } from './sheets.ts';
import { applyTemplate, governorOf, TEMPLATE_PARAMETERS } from './templates.ts';
import { reshapeWall } from './walls.ts';

/** A wall has either a height of its own or an offset from its top level, and a template locks what it controls. */
export const isSometimesReadOnly = (definition: ParameterDefinition | undefined): boolean =>
  isOneOf(definition, 'WALL_USER_HEIGHT_PARAM', 'WALL_TOP_OFFSET', 'ELEM_PARTITION_PARAM', ...TEMPLATE_PARAMETERS);

export const isReadOnly = (document: Document, element: ModelElement, slot: number): boolean => {
  const definition = element.parameters[slot];
  if (!isSometimesReadOnly(definition)) return definition?.readOnly ?? true;
  if (element.view) return governorOf(document, element, definition?.builtIn?.[0] ?? '') !== element;
  if (isOneOf(definition, 'ELEM_PARTITION_PARAM')) return !document.sharing || element.isType === true;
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
  const [builtIn] = definition.builtIn ?? [];
  const sheet = builtIn?.startsWith('SHEET_') && document.elements.get(element.ownerViewId);
  if (sheet && builtIn) return setParameter(document, sheet, slotOf(sheet, builtIn) ?? -1, storage, value);
  const edit = { document, element, slot, name: definition.name };
  if (!builtIn) setOwn(edit, definition, value);
  else if (typeof value === 'string') setText(edit, builtIn, value);
  else if (/^ROOM_(UPPER|LOWER)_/.test(builtIn)) store(edit, value, (room) => fitRoomHeight(document, room));
  else if (storage === 'ElementId') setReference(edit, builtIn, value);
  else if (/^FAMILY_(WIDTH|HEIGHT)_PARAM$/.test(builtIn)) resize(edit, value);
  else setNumber(edit, builtIn, value);
  if (isOneOf(definition, 'WALL_HEIGHT_TYPE', 'WALL_TOP_OFFSET', 'WALL_BASE_OFFSET'))
    fitToTopLevel(document, element.id);
  return true;
};

type Edit = { document: Document; element: ModelElement; slot: number; name: string };

const isOneOf = (definition: ParameterDefinition | undefined, ...names: string[]): boolean =>
  definition?.builtIn?.some((name) => names.includes(name)) ?? false;

const store = ({ document, element, slot }: Edit, value: ParameterValue, then?: (draft: ModelElement) => void): void =>
  document.update(element.id, (draft) => {
    writeValue(draft, slot, value);
    then?.(draft);
  });

/** Only Revit could redraw the element after this, so its box, area and volume are no longer known. */
const storeWithoutShape = (edit: Edit, value: ParameterValue): void => {
  edit.document.notes.add('skipped', edit.name);
  store(edit, value, (draft) => {
    draft.shape = 'unknown';
    writeBuiltIns(draft, { HOST_AREA_COMPUTED: null, HOST_VOLUME_COMPUTED: null, INSTANCE_LENGTH_PARAM: null });
  });
};

/** For a property of the file that is none of the simulated built-in parameters. */
const setOwn = (edit: Edit, { group = '', unit }: ParameterDefinition, value: string | number): void => {
  const isRevits = edit.document.data.isFromRevit && !/^Pset_/.test(group);
  if (isRevits && group === 'Constraints')
    throw new NotSimulated(`Setting "${edit.name}", which would move or reshape the element,`);
  if (isRevits && (unit === 'length' || unit === 'angle')) storeWithoutShape(edit, value);
  else store(edit, value);
};

const setText = (edit: Edit, builtIn: string, text: string): void => {
  if (builtIn === 'SHEET_NUMBER') checkSheetNumber(edit.document, text);
  if (/^(DATUM_TEXT|VIEW_NAME|SHEET_NAME)$/.test(builtIn)) rename(edit.document, edit.element, text);
  else store(edit, text, /^ROOM_(NAME|NUMBER)$/.test(builtIn) ? (room): void => setRoomText(room, {}) : undefined);
};

const setReference = (edit: Edit, builtIn: string, id: number): void => {
  const { document, element } = edit;
  const className = /PHASE/.test(builtIn)
    ? 'Phase'
    : /^(WALL_HEIGHT_TYPE|FAMILY_TOP_LEVEL_PARAM)$/.test(builtIn) && 'Level';
  if (className && id !== -1) document.ofKind(id, className);
  if (/^ELEM_(TYPE|FAMILY)/.test(builtIn)) changeType(document, element, id);
  else if (isOwnLevel(builtIn)) setLevel(document, element, document.ofKind(id, 'Level'));
  else if (builtIn === 'VIEW_TEMPLATE') setTemplate(edit, id);
  else if (builtIn === 'FAMILY_TOP_LEVEL_PARAM') storeWithoutShape(edit, id);
  else if (className) store(edit, id);
  else throw new NotSimulated(`Setting "${edit.name}" to another element`);
};

/** A view keeps the settings of a template that is taken off it. */
const setTemplate = (edit: Edit, id: number): void => {
  const { document, element } = edit;
  if (id !== -1 && !document.elements.get(id)?.view?.isTemplate)
    throw new RevitError('Argument', `${id} is not the id of a view template.`);
  const earlier = document.elements.get(readNumber(element, 'VIEW_TEMPLATE'));
  if (earlier) applyTemplate(document, element, earlier);
  store(edit, id);
};

/** Sets the width or height of a door or window, or of its type. */
const resize = (edit: Edit, value: number): void => {
  const { document, element } = edit;
  const ids = (element.isType ? document.dependentsOf(element.id) : [element]).map(({ id }) => id);
  withOpenings(document, ids, () => storeWithoutShape(edit, value));
  for (const id of ids) document.update(id, (draft) => fitHead(document, draft));
};

const setNumber = (edit: Edit, builtIn: string, value: number): void => {
  const { document, element, slot } = edit;
  const before = readNumber(element, builtIn);
  if (builtIn === 'LEVEL_ELEV') setElevation(document, element, value);
  else if (builtIn === 'WALL_USER_HEIGHT_PARAM' && !straightWall(document, element)) storeWithoutShape(edit, value);
  else if (builtIn === 'WALL_USER_HEIGHT_PARAM')
    reshapeWall(document, element, (draft) => writeValue(draft, slot, value));
  else if (builtIn.startsWith('VIEW_SCALE')) {
    if (value < 1 || value > 24_000) throw new RevitError('Argument', 'The scale must be from 1 to 24,000.');
    store(edit, value, (view) => writeBuiltIns(view, { VIEW_SCALE: value, VIEW_SCALE_PULLDOWN_METRIC: value }));
  } else if (builtIn === 'ELEM_PARTITION_PARAM') store(edit, document.ofKind(value, 'Workset').id);
  else if (before !== undefined && heightsOf(element).includes(builtIn)) {
    document.update(element.id, (draft) => lift(draft, value - before));
    store(edit, value);
  } else if (/^FAMILY_|DIAMETER/.test(builtIn)) storeWithoutShape(edit, value);
  else if (element.parameters[slot]?.unit === 'length' && !/^(WALL_TOP_OFFSET|TEXT_SIZE)$/.test(builtIn)) {
    throw new NotSimulated(
      `Setting "${edit.name}" of element ${element.id}, where the IFC file does not say how it would move,`,
    );
  } else store(edit, value);
};
