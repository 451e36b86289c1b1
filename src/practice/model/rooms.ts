import { add, scale } from '../ifc/vectors.ts';
import { elevationOf, freeName, newElement } from './blank.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, readNumber, setRoomText, writeBuiltIns } from './element.ts';
import { type Divider, dividersAt, enclosureOf } from './enclosures.ts';
import { NotSimulated } from './errors.ts';
import { directionOf, turn } from './geometry.ts';
import { measureLoops } from './polygons.ts';
import { ROOM_CUT_FEET, roomAt, roomSlab } from './room-shapes.ts';
import type { Journal } from './store.ts';

const DEFAULT_HEIGHT_FEET = 8;

/** Without a level, the room is not placed. */
export const createRoom = (document: Document, levelId: number | null, [x, y]: Point, dividers?: Divider[]): number => {
  const room = newElement(document, 'Room', 'OST_Rooms', { levelId: levelId ?? undefined });
  const numbers = document.ofClass('Room').map((other) => String(readBuiltIn(other, 'ROOM_NUMBER')));
  setRoomText(room, { ROOM_NAME: 'Room', ROOM_NUMBER: freeName(numbers, '') });
  writeBuiltIns(room, { ROOM_UPPER_LEVEL: levelId ?? -1, ROOM_UPPER_OFFSET: DEFAULT_HEIGHT_FEET });
  if (levelId !== null) room.location = { point: [x, y, elevationOf(document.ofKind(levelId, 'Level'))], rotation: 0 };
  trace(document, room, dividers);
  return document.add(room);
};

/** `NewRooms2`: one in each enclosed space that has none. */
export const fillLevelWithRooms = (document: Document, levelId: number): number[] => {
  const z = elevationOf(document.ofKind(levelId, 'Level')) + ROOM_CUT_FEET;
  const dividers = dividersAt(document, levelId, z);
  return dividers.flatMap((divider) =>
    [1, -1].flatMap((side) => {
      const middle = add(scale(add(divider.start, divider.end), 0.5), [0, 0, z]);
      const seed = add(middle, turn(directionOf(divider), Math.PI / 2), side * (divider.width / 2 + 1));
      return roomAt(document, seed) === undefined && enclosureOf(dividers, seed)
        ? createRoom(document, levelId, seed, dividers)
        : [];
    }),
  );
};

/** Traces the rooms that scripts made again, if the journal holds something that bounds rooms. */
export const regenerateRooms = (document: Document, journal: Journal): void => {
  const touched = [...journal].map(([id, before]) => ({ before, now: document.elements.get(id) }));
  const bounds = touched.some(({ before, now }) => {
    const isMoved = !before || !now || before.location !== now.location || before.typeId !== now.typeId;
    return isMoved && /^(Wall|ModelLine)$/.test((now ?? before)?.className ?? '');
  });
  for (const room of bounds ? document.ofClass('Room').filter(({ ifc }) => !ifc) : []) {
    const draft = { ...room, values: [...room.values] };
    trace(document, draft);
    if (JSON.stringify(draft.slab) !== JSON.stringify(room.slab))
      document.update(room.id, (stored) => Object.assign(stored, draft));
  }
};

/** After a change to its limits. What a floor or ceiling takes off a loaded room's volume is not known. */
export const fitRoomHeight = (document: Document, draft: ModelElement): void => {
  const { base, height } = limitsOf(document, draft);
  const loops = roomSlab(document, draft)?.loops.map((loop) => loop.map(([x, y]): Point => [x, y, base + height]));
  const area = draft.ifc ? undefined : readNumber(draft, 'ROOM_AREA');
  Object.assign(draft, { pose: undefined, slab: loops && { loops, thickness: height } });
  writeBuiltIns(draft, { ROOM_HEIGHT: height, ROOM_VOLUME: area === undefined ? null : area * height });
};

const limitsOf = ({ elements }: Document, room: ModelElement): { base: number; height: number } => {
  const [upper, offset] = [readNumber(room, 'ROOM_UPPER_LEVEL'), readNumber(room, 'ROOM_UPPER_OFFSET')];
  if (upper === undefined || offset === undefined)
    throw new NotSimulated(`The limits of room ${room.id}, which the IFC file does not give,`);
  const base = elevationOf(elements.get(room.levelId)) + (readNumber(room, 'ROOM_LOWER_OFFSET') ?? 0);
  return { base, height: elevationOf(elements.get(upper)) + offset - base };
};

const trace = (document: Document, room: ModelElement, dividers?: Divider[]): void => {
  const { location, levelId = -1 } = room;
  const point = location && 'point' in location ? add(location.point, [0, 0, ROOM_CUT_FEET]) : undefined;
  const isTaken = point && (roomAt(document, point) ?? room.id) !== room.id;
  const loops = point && !isTaken ? enclosureOf(dividers ?? dividersAt(document, levelId, point[2]), point) : undefined;
  const { area, perimeter } = measureLoops(loops ?? []);
  const trouble = isTaken ? 'RoomsInSameRegion' : 'RoomNotEnclosed';
  Object.assign(room, {
    pose: undefined,
    slab: loops && { loops, thickness: 0 },
    trouble: point && !loops ? trouble : undefined,
  });
  if (point && !isTaken)
    document.notes.add('measured', 'the outline of a new room, which follows only walls and new separation lines');
  writeBuiltIns(room, { ROOM_AREA: area, ROOM_PERIMETER: perimeter });
  fitRoomHeight(document, room);
};
