import type { StraightWall } from '../capture/scene.ts';
import { add, boxAround, magnitude, normalize, scale, subtract } from '../ifc/vectors.ts';
import type { Box, Location, Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, readNumber } from './element.ts';
import { NotSimulated } from './errors.ts';
import { elevationOf } from './invented.ts';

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
export const locationOf = (
  document: Document,
  { id, ifc, lenderId, location, pose }: ModelElement,
): Location | undefined => {
  const loaded = ifc && !lenderId && location && 'point' in location ? document.shapes.location(id) : undefined;
  if (!loaded || !location || !('point' in loaded)) return location;
  return { ...location, point: pose ? add(turn(loaded.point, pose.rotation), pose.offset) : loaded.point };
};

const wallWidth = (document: Document, wall: ModelElement): number | undefined =>
  readNumber(document.elements.get(wall.typeId), 'WALL_ATTR_WIDTH_PARAM');

/** A wall's solid from its parameters, if it is straight and the file gave them. */
export const straightWall = (document: Document, wall: ModelElement): StraightWall | undefined => {
  const [line, width, height] = [
    lineOf(wall),
    wallWidth(document, wall),
    document.measure(wall, 'WALL_USER_HEIGHT_PARAM'),
  ];
  if (!line || width === undefined || height === undefined) return undefined;
  const base = elevationOf(document.elements.get(wall.levelId)) + (readNumber(wall, 'WALL_BASE_OFFSET') ?? 0);
  return { start: [line.start[0], line.start[1], base], end: [line.end[0], line.end[1], base], width, height };
};

/** False when an edit changed the element in a way that only Revit could redraw. */
export const hasKnownShape = (document: Document, element: ModelElement): boolean =>
  element.shape !== 'unknown' && document.elements.get(element.typeId)?.shape !== 'unknown';

export const boundingBox = (document: Document, element: ModelElement): Box | undefined => {
  const wall = element.shape === 'rebuilt' ? straightWall(document, element) : undefined;
  if (wall) return wallBox(wall);
  const { slab, lenderId } = element;
  const loaded = slab
    ? boxAround(slab.outline.flatMap((corner) => [corner, add(corner, [0, 0, -slab.thickness])]))
    : document.shapes.boundingBox(lenderId ?? element.id);
  if (!loaded && element.shape !== 'unknown') return undefined;
  const { rotation = 0, offset = [0, 0, 0] } = element.pose ?? {};
  // The box of a turned box is the element's own only at quarter turns.
  if (!loaded || !hasKnownShape(document, element) || Math.abs(Math.sin(2 * rotation)) > 1e-9) {
    throw new NotSimulated(`The bounding box of element ${element.id} after an edit to its shape`);
  }
  return boxAround([loaded.min, loaded.max].map((corner) => add(turn(corner, rotation), offset)));
};

const wallBox = (wall: StraightWall): Box | undefined => {
  const side = scale(turn(directionOf(wall), Math.PI / 2), wall.width / 2);
  const footprint = [wall.start, wall.end].flatMap((end) => [add(end, side), subtract(end, side)]);
  return boxAround([...footprint, add(wall.start, [0, 0, wall.height])]);
};
