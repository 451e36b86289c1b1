// Where a room is: its outline, what bounds each side of that, and the room at a point.
import { outlineLoops } from '../ifc/measures.ts';
import { measureRoom, roomFinder } from '../ifc/rooms.ts';
import { add, cross, dot, scale, subtract } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import type { ModelElement, Slab } from './element.ts';
import { type Divider, dividersAt } from './enclosures.ts';
import { NotSimulated } from './errors.ts';
import { directionOf, distance, type Segment, turn } from './geometry.ts';
import { encloses, oriented, sidesOf, simplified } from './polygons.ts';
import type { Indexer } from './store.ts';

/** Rooms are found this far above their base, clear of floor finishes. */
export const ROOM_CUT_FEET = 0.5;

/** As it is now. Undefined for a room that is not enclosed. */
export const roomSlab = (document: Document, room: ModelElement): Slab | undefined => {
  const slab = room.slab ?? loadedSlab(document, room);
  const { offset = [0, 0, 0] } = room.pose ?? {};
  return slab && { ...slab, loops: slab.loops.map((loop) => loop.map((corner) => add(corner, offset))) };
};

const loadedSlab = ({ shapes }: Document, { id, ifc }: ModelElement): Slab | undefined => {
  if (!ifc) return undefined;
  const shape = measureRoom(shapes.solids(id));
  if (!shape) throw new NotSimulated(`The outline of room ${id}, which the IFC file does not give,`);
  const loops = outlineLoops(shape.floor).map((loop) =>
    simplified(loop.map(([x, y]): Point => [x, y, shape.box.max[2]])),
  );
  return { loops: oriented(loops.filter(({ length }) => length > 2)), thickness: shape.box.max[2] - shape.box.min[2] };
};

const baseOf = ({ loops, thickness }: Slab): number => (loops[0]?.[0]?.[2] ?? 0) - thickness;

/** `Room.GetBoundarySegments`, along the faces of the walls or their centres. An id of -1 is something the file lacks. */
export const boundaryOf = (
  document: Document,
  room: ModelElement,
  isAtCentres: boolean,
): (Segment & { id: number })[][] => {
  const slab = roomSlab(document, room);
  if (!slab) return [];
  document.notes.add('measured', 'room boundaries');
  const z = baseOf(slab);
  const dividers = dividersAt(document, room.levelId ?? -1, z + ROOM_CUT_FEET);
  return slab.loops.map((loop) => {
    const sides = sidesOf(loop.map(([x, y]): Point => [x, y, z])).map((side) => {
      const { divider, gap = 0 } = dividerAlong(dividers, side) ?? {};
      const outwards = divider ? gap - (isAtCentres ? 0 : divider.width / 2) : 0;
      const shift = scale(turn(directionOf(side), -Math.PI / 2), Math.abs(outwards) < 0.01 ? 0 : outwards);
      return { start: add(side.start, shift), along: directionOf(side), id: divider?.id ?? -1 };
    });
    const corners = sides.map(({ start, along }, index) => {
      const before = sides.at(index - 1) ?? { start, along };
      const turning = cross(along, before.along)[2];
      return Math.abs(turning) < 0.05
        ? start
        : add(start, along, cross(subtract(before.start, start), before.along)[2] / turning);
    });
    return sidesOf(corners)
      .map((side, index) => ({ ...side, id: sides[index]?.id ?? -1 }))
      .filter(({ start, end }) => distance(start, end) > 0.0026);
  });
};

/** The one that runs along most of the side. `gap` is how far outside the side its centre lies. */
const dividerAlong = (dividers: Divider[], side: Segment): { divider: Divider; gap: number } | undefined => {
  const along = directionOf(side);
  const outwards = turn(along, -Math.PI / 2);
  let best: { divider: Divider; gap: number } | undefined;
  let longest = 0.01;
  for (const divider of dividers) {
    const [start, end] = [subtract(divider.start, side.start), subtract(divider.end, side.start)];
    const gap = dot(start, outwards);
    if (gap < -0.05 || gap > divider.width / 2 + 0.15 || Math.abs(dot(end, outwards) - gap) > 0.05) continue;
    const ends = [dot(start, along), dot(end, along)];
    const shared = Math.min(Math.max(...ends), distance(side.start, side.end)) - Math.max(Math.min(...ends), 0);
    if (shared > longest) [best, longest] = [{ divider, gap }, shared];
  }
  return best;
};

const finders = new WeakMap<Document, (point: Point) => number | undefined>();

const isChanged: Indexer = ({ className, slab, pose }) => [className === 'Room' && (slab || pose) ? 'yes' : undefined];

export const roomAt = (document: Document, point: Point): number | undefined => {
  const changed = document.elements.find(isChanged, 'yes').find((room) => {
    const slab = roomSlab(document, room);
    const height = slab ? point[2] - baseOf(slab) : -1;
    return (
      slab &&
      height >= 0 &&
      height <= slab.thickness &&
      slab.loops.filter((loop) => encloses(loop, point)).length % 2 === 1
    );
  });
  if (changed) return changed.id;
  const finder = finders.get(document) ?? buildFinder(document);
  finders.set(document, finder);
  const loaded = document.elements.get(finder(point));
  return loaded && !isChanged(loaded)[0] ? loaded.id : undefined;
};

const buildFinder = ({ data, shapes }: Document): ((point: Point) => number | undefined) => {
  const rooms = data.elements.flatMap(({ id, className }) => {
    const shape = className === 'Room' ? measureRoom(shapes.solids(id)) : undefined;
    return shape ? [[id, shape] as const] : [];
  });
  return roomFinder(new Map(rooms));
};
