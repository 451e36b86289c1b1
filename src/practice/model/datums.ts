import { builtInsOf } from '../ifc/built-ins.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, setRoomText, writeBuiltIns } from './element.ts';
import type { Segment } from './geometry.ts';
import { blankElement, elevationOf } from './invented.ts';

export const createLevel = (document: Document, elevation: number): number =>
  create(document, 'Level', 'OST_Levels', (level) => {
    level.name = freeName(
      document.ofClass('Level').map(({ name }) => name),
      'Level ',
    );
    writeBuiltIns(level, { LEVEL_ELEV: elevation, DATUM_TEXT: level.name });
  });

export const createGrid = (document: Document, line: Segment): number =>
  create(document, 'Grid', 'OST_Grids', (grid) => {
    Object.assign(grid, {
      name: freeName(
        document.ofClass('Grid').map(({ name }) => name),
        '',
      ),
      location: line,
    });
    writeBuiltIns(grid, { DATUM_TEXT: grid.name });
  });

/** Its boundary is not traced, so it has no area, perimeter or volume. */
export const createRoom = (document: Document, levelId: number, [x, y]: Point): number =>
  create(document, 'Room', 'OST_Rooms', (room) => {
    const numbers = document.ofClass('Room').map((other) => String(readBuiltIn(other, 'ROOM_NUMBER')));
    const point: Point = [x, y, elevationOf(document.ofKind(levelId, 'Level'))];
    Object.assign(room, { levelId, location: { point, rotation: 0 } });
    writeBuiltIns(room, { ROOM_LEVEL_ID: levelId });
    setRoomText(room, { ROOM_NAME: 'Room', ROOM_NUMBER: freeName(numbers, '') });
  });

/** `prefix` and the next number that is not taken. */
export const freeName = (taken: string[], prefix: string): string => {
  const names = new Set(taken);
  let number = names.size + 1;
  while (names.has(`${prefix}${number}`)) number++;
  return `${prefix}${number}`;
};

const create = (
  document: Document,
  className: string,
  category: string,
  fill: (element: ModelElement) => void,
): number => {
  const { journal, elements } = document;
  const element = blankElement(elements.newId(), className, category, '', builtInsOf(className, category));
  fill(element);
  elements.add(journal, element);
  return element.id;
};
