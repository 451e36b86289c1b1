// Closed loops of corners, seen from above.
import { cross, subtract } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import { distance, type Segment } from './geometry.ts';

export const sidesOf = (loop: Point[]): Segment[] =>
  loop.map((start, index) => ({ start, end: loop[(index + 1) % loop.length] ?? start }));

/** Above zero when `c` is to the left of the line from `a` to `b`. */
const sideOf = (a: Point, b: Point, c: Point): number => cross(subtract(b, a), subtract(c, a))[2];

/** Above zero for a loop that runs anticlockwise. */
export const signedArea = (loop: Point[]): number =>
  sidesOf(loop).reduce((sum, { start, end }) => sum + sideOf(loop[0] ?? start, start, end) / 2, 0);

export const encloses = (loop: Point[], point: Point): boolean =>
  sidesOf(loop).filter(
    ({ start, end }) =>
      start[1] > point[1] !== end[1] > point[1] && sideOf(start, end, point) > 0 === end[1] > start[1],
  ).length %
    2 ===
  1;

/** Outer loops anticlockwise and first, and holes clockwise. */
export const oriented = (loops: Point[][]): Point[][] =>
  loops
    .map((loop) => {
      const isHole = loops.filter((other) => other !== loop && loop[0] && encloses(other, loop[0])).length % 2 === 1;
      return signedArea(loop) < 0 === isHole ? loop : loop.toReversed();
    })
    .sort((a, b) => signedArea(b) - signedArea(a));

/** Of loops that are `oriented`. */
export const measureLoops = (loops: Point[][]): { area: number; perimeter: number } => ({
  area: loops.reduce((sum, loop) => sum + signedArea(loop), 0),
  perimeter: loops.flatMap(sidesOf).reduce((sum, { start, end }) => sum + distance(start, end), 0),
});

/** Without sides that are too short for Revit, and without corners that do not turn. */
export const simplified = (loop: Point[]): Point[] => {
  const apart = sidesOf(loop).flatMap(({ start, end }) => (distance(start, end) < 0.003 ? [] : [start]));
  return apart.filter((corner, index) => {
    const [before = corner, after = corner] = [apart.at(index - 1), apart[(index + 1) % apart.length]];
    return Math.abs(sideOf(before, after, corner)) > 1e-3 * distance(before, after);
  });
};

export const crossesItself = (loops: Point[][]): boolean => {
  const sides = loops.flatMap(sidesOf);
  const separates = (a: Segment, b: Segment): boolean =>
    sideOf(a.start, a.end, b.start) * sideOf(a.start, a.end, b.end) < -1e-12;
  return sides.some((a) => sides.some((b) => separates(a, b) && separates(b, a)));
};

/** Cuts ears off an anticlockwise loop. */
export const triangulate = (corners: Point[]): [number, number, number][] => {
  const left = corners.map((point, index) => ({ point, index }));
  const triangles: [number, number, number][] = [];
  for (let at = 0, misses = 0; left.length > 2 && misses <= left.length; at = (at + 1) % left.length, misses++) {
    const [a, b, c] = [left.at(at - 1), left[at], left[(at + 1) % left.length]];
    if (!a || !b || !c || sideOf(a.point, b.point, c.point) < 0) continue;
    const isInside = ({ point }: { point: Point }): boolean =>
      sideOf(a.point, b.point, point) > 0 &&
      sideOf(b.point, c.point, point) > 0 &&
      sideOf(c.point, a.point, point) >= 0;
    if (left.some((other) => other !== a && other !== c && isInside(other))) continue;
    triangles.push([a.index, b.index, c.index]);
    left.splice(at, 1);
    misses = 0;
  }
  return triangles;
};
