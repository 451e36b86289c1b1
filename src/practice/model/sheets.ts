import type { Point } from './data.ts';
import { freeName } from './datums.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, writeBuiltIns } from './element.ts';
import { RevitError } from './errors.ts';
import { blankElement, newView } from './invented.ts';
import { requireView } from './views.ts';

/** A floor plan of the level, or without one a 3D view. */
export const createView = (document: Document, typeId: number, levelId: number | null): number => {
  const type = document.ofKind(typeId, 'ViewFamilyType');
  const level = levelId === null ? undefined : document.ofKind(levelId, 'Level');
  const kind = level ? 'FloorPlan' : 'ThreeD';
  if (type.viewType !== kind) throw new RevitError('Argument', `"${type.name}" is the wrong kind of view type.`);
  const taken = document.ofClass(level ? 'ViewPlan' : 'View3D').map(({ name }) => name);
  const name = level && !taken.includes(level.name) ? level.name : freeName(taken, `${level?.name ?? '3D View'} `);
  return add(document, newView(document.elements.newId(), name, type, levelId ?? undefined));
};

export const createSheet = (document: Document): number => {
  const type = document.ofClass('ViewFamilyType').find(({ viewType }) => viewType === 'DrawingSheet');
  if (!type) throw new RevitError('InvalidOperation', 'The document has no type for sheets.');
  const sheet = newView(document.elements.newId(), 'Unnamed', type);
  writeBuiltIns(sheet, { SHEET_NUMBER: freeName(sheetNumbers(document), 'A10') });
  return add(document, sheet);
};

export const checkSheetNumber = (document: Document, number: string): void => {
  if (number.trim() !== '' && !sheetNumbers(document).includes(number)) return;
  throw new RevitError('Argument', `The sheet number "${number}" is empty or already in use.`);
};

export const canPlaceView = (document: Document, sheetId: number, viewId: number): boolean =>
  document.elements.get(sheetId)?.className === 'ViewSheet' &&
  requireView(document, viewId).className !== 'ViewSheet' &&
  document.dependentsOf(viewId).length === 0;

export const createViewport = (document: Document, sheetId: number, viewId: number, centre: Point): number => {
  if (!canPlaceView(document, sheetId, viewId)) {
    throw new RevitError('Argument', 'viewId cannot be added to the sheet: a view can be on only one.');
  }
  const viewport = blankElement(document.elements.newId(), 'Viewport', 'OST_Viewports', 'Viewport');
  return add(document, { ...viewport, hostId: sheetId, viewId, centre });
};

const sheetNumbers = (document: Document): string[] =>
  document.ofClass('ViewSheet').map((sheet) => String(readBuiltIn(sheet, 'SHEET_NUMBER')));

const add = (document: Document, element: ModelElement): number => {
  document.elements.add(document.journal, element);
  return element.id;
};
