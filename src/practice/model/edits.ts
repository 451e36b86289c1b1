import { wallsUpTo } from './constraints.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, readNumber, setRoomText, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { retypeInstance } from './instances.ts';
import { blankElement } from './invented.ts';
import { withOpenings } from './openings.ts';
import { reshapeWall } from './walls.ts';

const FORBIDDEN_IN_NAMES = /[\\:{}[\]|;<>?`~]/;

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
  return doomed;
};

export const validTypes = (document: Document, element: ModelElement): ModelElement[] => {
  const type = element.isType ? element : document.elements.get(element.typeId);
  return type ? document.ofClass(type.className).filter(({ category }) => category === type.category) : [];
};

/** The first type that a new element can be built from. */
export const defaultType = (document: Document, className: string): ModelElement | undefined =>
  document
    .ofClass(className)
    .find(
      (type) => readNumber(type, 'WALL_ATTR_WIDTH_PARAM') ?? readNumber(type, 'FLOOR_ATTR_DEFAULT_THICKNESS_PARAM'),
    );

export const changeType = (document: Document, element: ModelElement, typeId: number): void => {
  const [current, type] = [document.elements.get(element.typeId), document.elements.get(typeId)];
  if (!current) throw new RevitError('InvalidOperation', 'This element cannot have a type assigned.');
  if (type?.className !== current.className || type.category !== current.category) {
    throw new RevitError('Argument', `The type ${typeId} is not valid for this element.`);
  }
  document.requireTransaction();
  if (type === current) return;
  if (element.className === 'Wall') reshapeWall(document, element, (draft) => assignType(draft, type));
  else {
    withOpenings(document, [element.id], () =>
      document.update(element.id, (draft) => retypeInstance(document, draft, type)),
    );
  }
};

export const duplicateType = (document: Document, type: ModelElement, name: string): number => {
  const { journal } = document;
  const { id, uniqueId } = blankElement(document.elements.newId(), type.className, type.category, name);
  const copy = { ...type, id, uniqueId, ifc: undefined, values: [...type.values] };
  checkName(document, copy, name);
  nameIt(copy, name);
  document.elements.add(journal, copy);
  return id;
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
    !['Level', 'Family', 'Material', 'Grid', 'Phase'].includes(element.className)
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

const checkName = (document: Document, element: ModelElement, name: string): void => {
  if (name.trim() === '' || FORBIDDEN_IN_NAMES.test(name)) {
    throw new RevitError('Argument', 'A name cannot be empty or hold any of \\ : { } [ ] | ; < > ? ` ~');
  }
  const isRival = (other: ModelElement): boolean =>
    other.id !== element.id && other.name === name && other.familyName === element.familyName;
  if (element.className !== 'ViewSheet' && document.ofClass(element.className).some(isRival)) {
    throw new RevitError('Argument', `The name "${name}" is already in use. Name must be unique.`);
  }
};
