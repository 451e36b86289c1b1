import type { Curve } from '../ifc/curves.ts';
import { freeName, newElement } from './blank.ts';
import type { Document } from './document.ts';
import { type ModelElement, writeBuiltIns } from './element.ts';

export const createLevel = (document: Document, elevation: number): number => {
  const level = newElement(document, 'Level', 'OST_Levels');
  writeBuiltIns(level, { LEVEL_ELEV: elevation, LEVEL_IS_BUILDING_STORY: 1 });
  nameDatum(document, level);
  return document.add(level);
};

export const createGrid = (document: Document, curve: Curve): number => {
  const grid = { ...newElement(document, 'Grid', 'OST_Grids'), location: curve };
  nameDatum(document, grid);
  return document.add(grid);
};

export const nameDatum = (document: Document, datum: ModelElement): void => {
  const taken = document.ofClass(datum.className).map(({ name }) => name);
  datum.name = freeName(taken, datum.className === 'Level' ? 'Level ' : '');
  writeBuiltIns(datum, { DATUM_TEXT: datum.name });
};
