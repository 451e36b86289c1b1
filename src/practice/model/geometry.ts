import type { StraightWall } from '../capture/scene.ts';
import { withLength } from '../ifc/joins.ts';
import {
  add,
  boxAround,
  compose,
  magnitude,
  matrixOf,
  normalize,
  scale,
  subtract,
  transformAll,
} from '../ifc/vectors.ts';
import { elevationOf } from './blank.ts';
import type { Box, Location, Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, readNumber, thicknessOf } from './element.ts';
import { NotSimulated } from './errors.ts';

export type Segment = { start: Point; end: Point };

export const distance = (a: Point, b: Point): number => magnitude(subtract(a, b));

/** Turned about the Z axis. */
export const turn = ([x, y, z]: Point, angle: number): Point => [
  x * Math.cos(angle) - y * Math.sin(angle),
  x * Math.sin(angle) + y * Math.cos(angle),
  z,
];

export const directionOf = ({ start, end }: Segment): Point => normalize(subtract(end, start));

/** The element's location, if that is a straight line. */
export const lineOf = (element: ModelElement | undefined): Segment | undefined => {
  const location = element?.location;
  return location && 'start' in location && !location.mid ? location : undefined;
};

/** Where the element is now. A loaded point is checked against the geometry, since some exports leave it at the origin. */
export const locationOf = (document: Document, element: ModelElement): Location | undefined => {
  const { id, ifc, lenderId, location, pose } = element;
  const placed = (point: Point): Point => (pose ? add(turn(point, pose.rotation), pose.offset) : point);
  const measured = ifc && !location ? document.shapes.location(id) : undefined;
  if (measured && 'start' in measured) {
    const line = { start: placed(measured.start), end: placed(measured.end) };
    const length = readNumber(element, 'CURVE_ELEM_LENGTH');
    return length ? withLength(line, length) : line;
  }
  const loaded = ifc && !lenderId && location && 'point' in location ? document.shapes.location(id) : undefined;
  if (!loaded || !location || !('point' in loaded)) return location;
  return { ...location, point: placed(loaded.point) };
};

/** The heights of a wall's base and top, by its parameters. */
export const wallSpan = (document: Document, wall: ModelElement): { base: number; top: number } | undefined => {
  const height = document.measure(wall, 'WALL_USER_HEIGHT_PARAM');
  const base = elevationOf(document.elements.get(wall.levelId)) + (readNumber(wall, 'WALL_BASE_OFFSET') ?? 0);
  return height === undefined ? undefined : { base, top: base + height };
};

/** A wall's solid from its parameters, if it is straight and the file gave them. */
export const straightWall = (document: Document, wall: ModelElement): StraightWall | undefined => {
  const [line, width, span] = [lineOf(wall), thicknessOf(document.elements.get(wall.typeId)), wallSpan(document, wall)];
  if (!line || width === undefined || !span) return undefined;
  const { base, top } = span;
  return {
    start: [line.start[0], line.start[1], base],
    end: [line.end[0], line.end[1], base],
    width,
    height: top - base,
  };
};

/** False when an edit changed the element in a way that only Revit could redraw. */
export const hasKnownShape = (document: Document, element: ModelElement): boolean =>
  element.shape !== 'unknown' && document.elements.get(element.typeId)?.shape !== 'unknown';

export const boundingBox = (document: Document, element: ModelElement): Box | undefined => {
  const wall = element.shape === 'rebuilt' ? straightWall(document, element) : undefined;
  if (wall) return wallBox(wall);
  const { slab, lenderId } = element;
  const { rotation = 0, offset = [0, 0, 0] } = element.pose ?? {};
  const placed = (corner: Point): Point => add(turn(corner, rotation), offset);
  if (slab && element.shape !== 'unknown') {
    return boxAround(
      slab.loops.flat().flatMap((corner) => [placed(corner), placed(add(corner, [0, 0, -slab.thickness]))]),
    );
  }
  const loaded = document.shapes.boundingBox(lenderId ?? element.id);
  if (!loaded && element.shape !== 'unknown') return undefined;
  if (!loaded || !hasKnownShape(document, element)) {
    throw new NotSimulated(`The bounding box of element ${element.id} after an edit to its shape`);
  }
  if (rotation === 0) return { min: placed(loaded.min), max: placed(loaded.max) };
  const move = matrixOf(turn([1, 0, 0], rotation), turn([0, 1, 0], rotation), [0, 0, 1], offset);
  const ids = [lenderId ?? element.id, ...document.shapes.parts(lenderId ?? element.id)];
  return boxAround(
    ids.flatMap(document.shapes.solids).map(({ matrix, mesh }) => transformAll(compose(move, matrix), mesh.points)),
  );
};

/** The box, if it is known. */
export const knownBox = (document: Document, element: ModelElement): Box | undefined =>
  hasKnownShape(document, element) ? boundingBox(document, element) : undefined;

const wallBox = (wall: StraightWall): Box | undefined => {
  const side = scale(turn(directionOf(wall), Math.PI / 2), wall.width / 2);
  const footprint = [wall.start, wall.end].flatMap((end) => [add(end, side), subtract(end, side)]);
  return boxAround([...footprint, add(wall.start, [0, 0, wall.height])]);
};
