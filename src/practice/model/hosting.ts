// What an instance is hosted by and stands in, and which way a wall faces.
import { add, scale } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, thicknessOf } from './element.ts';
import { NotSimulated } from './errors.ts';
import { directionOf, knownBox, locationOf, turn } from './geometry.ts';
import { ROOM_CUT_FEET, roomAt } from './room-shapes.ts';

/** `FamilyInstance.Host`. The export names a host's type, so it is the nearest element of that type. */
export const hostOf = (document: Document, element: ModelElement): number | undefined => {
  const { hostId, hostName, category } = element;
  if (hostId !== undefined) return hostId;
  if (hostName === undefined) {
    const isUntold = document.data.lacksRevitProperties || /^OST_(Doors|Windows)$/.test(category);
    if (isUntold && element.ifc) document.notes.add('missing', 'FamilyInstance.Host');
    return undefined;
  }
  // Such as "None" and "Orphaned".
  if (!hostName.includes(':')) return undefined;
  const level = document.ofClass('Level').find(({ name }) => hostName.endsWith(`: ${name}`));
  const types = ['WallType', 'FloorType', 'CeilingType', 'RoofType']
    .flatMap((className) => document.ofClass(className))
    .filter(({ familyName, name }) => `${familyName}: ${name}` === hostName);
  if (level && types.length === 0) return level.id;
  const place = locationOf(document, element);
  const candidates = types
    .flatMap(({ id }) => document.dependentsOf(id))
    .map((host) => {
      const box = knownBox(document, host);
      if (!box || !place || !('point' in place)) return { id: host.id, gap: Infinity };
      const gaps = place.point.map((at, axis) => Math.max(0, (box.min[axis] ?? 0) - at, at - (box.max[axis] ?? 0)));
      return { id: host.id, gap: Math.hypot(...gaps) };
    });
  const [nearest] = candidates.filter(({ gap }) => gap < Infinity).sort((a, b) => a.gap - b.gap);
  if (!nearest)
    throw new NotSimulated(`The host of element ${element.id}, "${hostName}", which is not in the IFC file,`);
  if (candidates.length > 1) document.notes.add('measured', 'FamilyInstance.Host');
  return nearest.id;
};

/** The room that a door or window faces (1) or turns its back on (-1), or that any instance stands in (0). */
export const roomBeside = (document: Document, element: ModelElement, side: number): number | undefined => {
  const place = locationOf(document, element);
  if (!place || !('point' in place)) throw new NotSimulated('The room of an instance that is not placed at a point');
  document.notes.add('measured', 'the rooms of doors, windows and other instances');
  const facing = element.settings?.FacingFlipped ? -1 : 1;
  const wall = document.elements.get(element.hostId);
  if (side !== 0 && !/^OST_(Doors|Windows)$/.test(element.category)) return undefined;
  if (side !== 0 && element.ifc && !element.hasMoved) return element[side * facing > 0 ? 'toRoomId' : 'fromRoomId'];
  const reach = wall ? (thicknessOf(document.elements.get(wall.typeId)) ?? 1) / 2 + 0.25 : 0;
  const at = (towards: number): number | undefined =>
    roomAt(
      document,
      add(add(place.point, [0, 0, ROOM_CUT_FEET]), turn([0, reach * facing, 0], place.rotation), towards),
    );
  return side === 0 ? (at(0) ?? at(1) ?? at(-1)) : at(side);
};

/** `Wall.Flipped`: whether the exterior is to the right of its line. Failing the file, it is the side without a room. */
export const isFlipped = (document: Document, wall: ModelElement): boolean => {
  if (wall.isFlipped !== undefined) return wall.isFlipped;
  const { middle, left } = sideways(document, wall);
  const reach = (thicknessOf(document.elements.get(wall.typeId)) ?? 1) + 0.25;
  const hasRoom = (side: number): boolean =>
    roomAt(document, add(add(middle, [0, 0, 3]), left, side * reach)) !== undefined;
  document.notes.add('measured', 'which side of a wall is its exterior');
  return hasRoom(1) && !hasRoom(-1);
};

export const orientationOf = (document: Document, wall: ModelElement): Point =>
  scale(sideways(document, wall).left, isFlipped(document, wall) ? -1 : 1);

const sideways = (document: Document, wall: ModelElement): { middle: Point; left: Point } => {
  const line = locationOf(document, wall);
  if (!line || 'point' in line)
    throw new NotSimulated(`The orientation of wall ${wall.id}, which the IFC file does not give,`);
  const [x, y] = directionOf(line);
  return { middle: line.mid ?? scale(add(line.start, line.end), 0.5), left: [-y, x, 0] };
};
