import type { Solid } from '../ifc/meshes.ts';
import { remember } from '../ifc/relations.ts';
import { boxAround, cross, dot, magnitude, matrixOf, normalize, subtract, transformAll } from '../ifc/vectors.ts';
import type { Point } from '../model/data.ts';
import type { StraightWall } from './scene.ts';

/** A created or changed wall, with a rectangular opening around the hulls of each of `inserts`. */
export const wallSolid = ({ start, end, width, height }: StraightWall, inserts: Float64Array[][]): Solid => {
  const span = subtract([end[0], end[1], start[2]], start);
  const along = normalize(span);
  const toWall = matrixOf([along[0], 0, 0], [along[1], 0, 0], [0, 0, 1], [-dot(start, along), 0, -start[2]]);
  const holes = inserts.flatMap((hulls) => boxAround(hulls.map((hull) => transformAll(toWall, hull))) ?? []);
  const stops = (axis: 0 | 2, limit: number): number[] => {
    const inner = holes
      .flatMap(({ min, max }) => [min[axis], max[axis]])
      .filter((at) => at > 0.01 && at < limit - 0.01);
    return [...new Set([0, limit, ...inner].map((at) => Math.round(at * 1e4) / 1e4))].sort((a, b) => a - b);
  };
  const [xs, zs] = [stops(0, magnitude(span)), stops(2, height)];
  // The stops divide the wall's face into cells, each wholly wall or wholly opening.
  const isSolid = (column: number, row: number): boolean => {
    const x = ((xs[column] ?? Number.NaN) + (xs[column + 1] ?? Number.NaN)) / 2;
    const z = ((zs[row] ?? Number.NaN) + (zs[row + 1] ?? Number.NaN)) / 2;
    return x + z > 0 && !holes.some(({ min, max }) => x > min[0] && x < max[0] && z > min[2] && z < max[2]);
  };
  const points: number[] = [];
  const triangles: number[] = [];
  const indices = new Map<string, number>();
  const indexOf = ([column, side, row]: Point): number =>
    remember(
      indices,
      `${column} ${side} ${row}`,
      () => points.push(xs[column] ?? 0, (side - 0.5) * width, zs[row] ?? 0) / 3 - 1,
    );
  for (const column of xs.keys()) {
    for (const row of zs.keys()) {
      for (const [[right, up], corners] of isSolid(column, row) ? CELL_FACES : []) {
        if ((right || up) && isSolid(column + right, row + up)) continue;
        const [a = 0, b = 0, c = 0, d = 0] = corners.map((bits) =>
          indexOf([column + (bits >> 2), (bits >> 1) & 1, row + (bits & 1)]),
        );
        triangles.push(a, b, c, a, c, d);
      }
    }
  }
  const mesh = { points: Float32Array.from(points), triangles: Uint32Array.from(triangles) };
  return { mesh, matrix: matrixOf(along, cross([0, 0, 1], along), [0, 0, 1], start), opacity: 1 };
};

/** The cell that each face is shared with, and its corners as the bits x, y and z. */
const CELL_FACES: [[number, number], number[]][] = [
  [
    [0, 0],
    [0, 4, 5, 1],
  ],
  [
    [0, 0],
    [2, 3, 7, 6],
  ],
  [
    [-1, 0],
    [0, 1, 3, 2],
  ],
  [
    [1, 0],
    [4, 6, 7, 5],
  ],
  [
    [0, -1],
    [0, 2, 6, 4],
  ],
  [
    [0, 1],
    [1, 5, 7, 3],
  ],
];
