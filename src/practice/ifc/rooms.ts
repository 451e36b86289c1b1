import type { Box, Point } from '../model/data.ts';
import { areaFacing, covers, type Face, facesOf, outlineLength, undersideOf } from './measures.ts';
import type { Solid } from './meshes.ts';
import { append } from './relations.ts';
import { add, boxAround, magnitude, scale } from './vectors.ts';

export type RoomShape = { floor: Face[]; box: Box; point: Point; area: number; perimeter: number; volume?: number };

export const measureRoom = (solids: Solid[]): RoomShape | undefined => {
  const { faces, volume } = facesOf(solids);
  const floor = undersideOf(faces);
  const box = boxAround(faces.flatMap(({ corners }) => corners));
  if (!box || floor.length === 0) return undefined;
  const area = areaFacing(floor, [0, 0, -1]);
  const centroid = floor.reduce<Point>(
    (sum, face) => add(sum, centre(face), magnitude(face.normal) / 2 / area),
    [0, 0, 0],
  );
  // The centroid of an L-shaped room may be outside it.
  const largest = floor.reduce((a, b) => (magnitude(b.normal) > magnitude(a.normal) ? b : a));
  const [x, y] = floor.some((face) => covers(face, centroid)) ? centroid : centre(largest);
  return { floor, box, point: [x, y, box.min[2]], area, perimeter: outlineLength(floor), volume };
};

/** Gives the function that finds the room at a point: the smallest, where rooms overlap. */
export const roomFinder = (rooms: Map<number, RoomShape>): ((point: Point) => number | undefined) => {
  const cells = new Map<string, [number, RoomShape][]>();
  const oversized: [number, RoomShape][] = [];
  for (const room of rooms) {
    const [[left, front, low], [right, back, high]] = [cellOf(room[1].box.min), cellOf(room[1].box.max)];
    const count = (right - left + 1) * (back - front + 1) * (high - low + 1);
    if (count > 1000 || ![right, back, high].every(Number.isSafeInteger)) {
      oversized.push(room);
      continue;
    }
    for (let x = left; x <= right; x++) {
      for (let y = front; y <= back; y++) for (let z = low; z <= high; z++) append(cells, `${x},${y},${z}`, room);
    }
  }
  return (point): number | undefined =>
    [...(cells.get(cellOf(point).join()) ?? []), ...oversized]
      .filter(
        ([, { box, floor }]) =>
          point[2] >= box.min[2] && point[2] <= box.max[2] && floor.some((face) => covers(face, point)),
      )
      .sort(([, a], [, b]) => a.area - b.area)[0]?.[0];
};

const CELL_FEET = 32;
const cellOf = ([x, y, z]: Point): Point => [
  Math.floor(x / CELL_FEET),
  Math.floor(y / CELL_FEET),
  Math.floor(z / CELL_FEET),
];
const centre = ({ corners: [a, b, c] }: Face): Point => scale(add(add(a, b), c), 1 / 3);
