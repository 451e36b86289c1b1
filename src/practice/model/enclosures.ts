// Finds the space around a point by walking along the faces of the walls, with the free side to the left.
import { pointsAlong } from '../ifc/curves.ts';
import { append } from '../ifc/relations.ts';
import { add, cross, scale, subtract } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { readNumber, thicknessOf } from './element.ts';
import { directionOf, locationOf, type Segment, turn, wallSpan } from './geometry.ts';
import { encloses, signedArea, simplified } from './polygons.ts';

/** A straight piece of a wall's centre line, or of a separation line. */
export type Divider = Segment & { id: number; width: number };

type Face = Segment & { next?: Face; divider: Divider };

// Revit closes gaps smaller than this.
const GAP_FEET = 0.01;
const MAX_STEPS = 2000;

/** All that bounds a room at this height. */
export const dividersAt = (document: Document, levelId: number, height: number): Divider[] => {
  const walls = document.ofClass('Wall').filter((wall) => {
    const span = wallSpan(document, wall);
    const isCut = span ? span.base <= height && height < span.top : wall.levelId === levelId;
    return isCut && readNumber(wall, 'WALL_ATTR_ROOM_BOUNDING') !== 0;
  });
  const lines = document
    .ofClass('ModelLine')
    .filter((line) => line.category === 'OST_RoomSeparationLines' && line.levelId === levelId);
  return [...walls, ...lines].flatMap((element) => {
    const location = locationOf(document, element);
    const points = location && 'start' in location ? pointsAlong(location).map(([x, y]): Point => [x, y, 0]) : [];
    const width = thicknessOf(document.elements.get(element.typeId)) ?? 0;
    return points.slice(1).map((end, index) => ({ start: points[index] ?? end, end, id: element.id, width }));
  });
};

/** The loop around the point and the islands that were met, or undefined if the space is open. */
export const enclosureOf = (dividers: Divider[], [x, y]: Point): Point[][] | undefined => {
  const faces = facesOf(dividers);
  const islands: Point[][] = [];
  for (let from: Point = [x, y, 0]; islands.length < MAX_STEPS; ) {
    const hit = firstCrossing(faces, { start: from, end: add(from, [1e5, 0.137, 0]) });
    const loop = hit && walk(faces, hit.face, hit.point);
    if (!loop) return undefined;
    if (signedArea(loop) > 0) {
      return encloses(loop, [x, y, 0])
        ? [loop, ...islands].map(simplified).filter(({ length }) => length > 2)
        : undefined;
    }
    islands.push(loop);
    from = add(
      loop.reduce((a, b) => (b[0] > a[0] ? b : a)),
      [1e-4, 0, 0],
    );
  }
  return undefined;
};

const facesOf = (dividers: Divider[]): Face[] => {
  const keyOf = ([x, y]: Point): string => `${Math.round(x * 50)} ${Math.round(y * 50)}`;
  const ending = new Map<string, Divider[]>();
  for (const divider of dividers) for (const end of [divider.start, divider.end]) append(ending, keyOf(end), divider);
  return dividers.flatMap((divider, index) => {
    const along = directionOf(divider);
    // No two faces may lie exactly on one line, or the walk could slip between them.
    const spare = 1e-6 * (1 + ((index * 0.618034) % 1));
    const beyond = (end: Point): number => {
      const corners = (ending.get(keyOf(end)) ?? []).filter(
        (other) => Math.abs(cross(along, directionOf(other))[2]) > 0.9,
      );
      return (corners.length > 0 ? Math.max(...corners.map(({ width }) => width / 2)) : GAP_FEET) + spare / 3;
    };
    const left = scale(turn(along, Math.PI / 2), divider.width / 2 + spare);
    const [start, end] = [
      add(divider.start, along, -beyond(divider.start)),
      add(divider.end, along, beyond(divider.end)),
    ];
    const corners = [add(start, left), add(end, left), subtract(end, left), subtract(start, left)];
    const faces: Face[] = corners.map((corner, at) => ({
      start: corner,
      end: corners[(at + 1) % 4] ?? corner,
      divider,
    }));
    for (const [at, face] of faces.entries()) face.next = faces[(at + 1) % 4];
    return faces;
  });
};

const walk = (faces: Face[], first: Face, point: Point): Point[] | undefined => {
  const steps: { face: Face; from: Face; corner: Point }[] = [];
  for (let [face, at] = [first, point]; steps.length < MAX_STEPS; ) {
    const hit = firstCrossing(faces, { start: at, end: face.end }, face.divider);
    const step = { face: hit?.face ?? face.next ?? face, from: face, corner: hit?.point ?? face.end };
    const again = steps.findIndex((earlier) => earlier.face === step.face && earlier.from === step.from);
    if (again >= 0) return steps.slice(again).map(({ corner }) => corner);
    steps.push(step);
    [face, at] = [step.face, step.corner];
  }
  return undefined;
};

/** Where the path first enters a divider. */
const firstCrossing = (
  faces: Face[],
  { start, end }: Segment,
  own?: Divider,
): { face: Face; point: Point } | undefined => {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  let nearest: Face | undefined;
  let share = 1;
  for (const face of faces) {
    const [ex, ey] = [face.end[0] - face.start[0], face.end[1] - face.start[1]];
    const turning = dx * ey - dy * ex;
    if (turning <= 0 || face.divider === own) continue;
    const [px, py] = [face.start[0] - start[0], face.start[1] - start[1]];
    const [onPath, onFace] = [(px * ey - py * ex) / turning, (px * dy - py * dx) / turning];
    if (onPath >= 0 && onPath < share && onFace >= 0 && onFace <= 1) [nearest, share] = [face, onPath];
  }
  return nearest && { face: nearest, point: [start[0] + dx * share, start[1] + dy * share, 0] };
};
