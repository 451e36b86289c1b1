import { uniqueIdFor, VIEW_KINDS } from './blank.ts';
import { wallsUpTo } from './constraints.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, readNumber, setRoomText, thicknessOf, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { retypeInstance } from './instances.ts';
import { withOpenings } from './openings.ts';
import type { Indexer } from './store.ts';
import { reshapeWall } from './walls.ts';

const FORBIDDEN_IN_NAMES = /[\\:{}[\]|;<>?`~]/;

const byTemplate: Indexer = (element) => [element.view && readNumber(element, 'VIEW_TEMPLATE')];

/** The elements, and all that would go with them if they were deleted. */
export const withDependents = (document: Document, ids: number[]): number[] => {
  const found = new Set(ids);
  for (const id of found) for (const dependent of document.dependentsOf(id)) found.add(dependent.id);
  return [...found];
};

/** Returns every id that went. */
export const deleteElements = (document: Document, ids: number[]): number[] => {
  for (const id of ids) document.argument(id, 'to delete');
  const { journal } = document;
  const doomed = withDependents(document, ids);
  const essential = doomed.find(
    (id) => id === document.activeViewId || ['Phase', 'ProjectInfo'].includes(document.elements.require(id).className),
  );
  if (essential !== undefined) {
    const { name } = document.elements.require(essential);
    throw new RevitError('Argument', `Element ${essential} ("${name}") would go too, and it cannot be deleted.`);
  }
  withOpenings(document, doomed, () => {
    for (const id of doomed) document.elements.remove(journal, id);
  });
  for (const { id } of doomed.flatMap((levelId) => wallsUpTo(document, levelId))) {
    document.update(id, (wall) => writeBuiltIns(wall, { WALL_HEIGHT_TYPE: -1 }));
  }
  for (const view of doomed.flatMap((id) => document.elements.find(byTemplate, id))) {
    document.update(view.id, (draft) => writeBuiltIns(draft, { VIEW_TEMPLATE: -1 }));
  }
  return doomed;
};

export const validTypes = (document: Document, element: ModelElement): ModelElement[] => {
  const type = element.isType ? element : document.elements.get(element.typeId);
  return type
    ? document
        .ofClass(type.className)
        .filter(
          ({ category, familyName }) => category === type.category && (category || familyName === type.familyName),
        )
    : [];
};

/** For an `ElementTypeGroup` or a category: the first type that a new element can be built from. */
export const defaultType = (document: Document, group: string): ModelElement | undefined => {
  const [family] = Object.entries(VIEW_KINDS).find(([, kind]) => `ViewType${kind.group}` === group) ?? [];
  if (family) return document.ofClass('ViewFamilyType').find(({ settings }) => settings?.ViewFamily === family);
  if (group === 'ViewportType')
    return document.ofClass('ElementType').find(({ familyName }) => familyName === 'Viewport');
  const isFamily = group.startsWith('OST_');
  const types = isFamily
    ? ['FamilySymbol', 'RoomTagType'].flatMap((each) => document.ofClass(each))
    : document.ofClass(group);
  const type = isFamily
    ? types.find(({ category }) => category === group)
    : (types.find((each) => thicknessOf(each) && each.category !== 'OST_StructuralFoundation') ?? types[0]);
  if (!type) document.notes.add('absent', `type for ${group}`);
  else if (type.isInvented) document.notes.add('invented', 'default types');
  else if (document.data.isFromRevit) document.notes.add('missing', 'which type is the default');
  return type;
};

export const changeType = (document: Document, element: ModelElement, typeId: number): void => {
  const [current, type] = [document.elements.get(element.typeId), document.elements.get(typeId)];
  if (!current) throw new RevitError('InvalidOperation', 'This element cannot have a type assigned.');
  if (type?.className !== current.className || type.category !== current.category) {
    throw new RevitError('Argument', `The type ${typeId} is not valid for this element.`);
  }
  document.requireTransaction();
  if (type === current) return;
  if (element.view) document.update(element.id, (draft) => Object.assign(draft, { typeId }));
  else if (element.ownerViewId) document.update(element.id, (draft) => assignType(draft, type));
  else if (element.className === 'Wall') reshapeWall(document, element, (draft) => assignType(draft, type));
  else {
    withOpenings(document, [element.id], () =>
      document.update(element.id, (draft) => retypeInstance(document, draft, type)),
    );
  }
};

export const duplicateType = (document: Document, type: ModelElement, name: string): number => {
  document.requireTransaction();
  const id = document.elements.newId();
  const lenderId = type.lenderId ?? type.id;
  const copy = { ...type, id, uniqueId: uniqueIdFor(id), lenderId, isInvented: false, values: [...type.values] };
  checkName(document, copy, name);
  nameIt(copy, name);
  return document.add(copy);
};

/** `Element.Name = name`. */
export const rename = (document: Document, element: ModelElement, name: string): void => {
  document.requireTransaction();
  if (element.className === 'Room') {
    document.update(element.id, (room) => setRoomText(room, { ROOM_NAME: name }));
    return;
  }
  if (
    !element.isType &&
    !element.view &&
    !['Level', 'Family', 'Material', 'Grid', 'Phase', 'ParameterFilterElement', 'Workset'].includes(element.className)
  ) {
    if (element.typeId === undefined) throw new NotSimulated(`Renaming a ${element.className} without a type`);
    throw new RevitError('InvalidOperation', 'This element does not support assignment of a user-specified name.');
  }
  if (name === element.name) return;
  checkName(document, element, name);
  document.update(element.id, (draft) => nameIt(draft, name));
  for (const { id, typeId, familyId, view } of document.dependentsOf(element.id)) {
    if (typeId === element.id && !view) document.update(id, (instance) => Object.assign(instance, { name }));
    if (familyId !== element.id) continue;
    document.update(id, (type) => {
      type.familyName = name;
      writeBuiltIns(type, { ALL_MODEL_FAMILY_NAME: name, SYMBOL_FAMILY_NAME_PARAM: name });
    });
  }
};

const nameIt = (element: ModelElement, name: string): void => {
  element.name = name;
  writeBuiltIns(element, { DATUM_TEXT: name, VIEW_NAME: name, SHEET_NAME: name });
  if (element.isType) writeBuiltIns(element, { ALL_MODEL_TYPE_NAME: name, SYMBOL_NAME_PARAM: name });
};

export const checkName = (document: Document, element: ModelElement, name: string): void => {
  if (name.trim() === '' || FORBIDDEN_IN_NAMES.test(name)) {
    throw new RevitError('Argument', 'A name cannot be empty or hold any of \\ : { } [ ] | ; < > ? ` ~');
  }
  const isRival = (other: ModelElement): boolean =>
    other.id !== element.id &&
    other.name === name &&
    other.familyName === element.familyName &&
    other.view?.type === element.view?.type &&
    other.view?.isTemplate === element.view?.isTemplate;
  if (element.className !== 'ViewSheet' && document.ofClass(element.className).some(isRival)) {
    throw new RevitError('Argument', `The name "${name}" is already in use. Name must be unique.`);
  }
};
