import { webIfc } from '../ifc/step.ts';
import { add, dot, pointAt, scale, subtract } from '../ifc/vectors.ts';
import type { Point } from '../model/data.ts';

/** Keeps the points where `dot(normal, point) >= offset`. With `caps`, solids that it cuts get a face there. */
export type Plane = { normal: Point; offset: number; caps: boolean };

/** The planes that pass through the points' hull, or undefined if one of them removes it all. */
export const planesThrough = (planes: Plane[], hull: ArrayLike<number>): Plane[] | undefined => {
  const through: Plane[] = [];
  for (const plane of planes) {
    let kept = 0;
    for (let at = 0; at < hull.length; at += 3) if (distance(plane, pointAt(hull, at)) >= 0) kept += 3;
    if (kept === 0) return undefined;
    if (kept < hull.length) through.push(plane);
  }
  return through;
};

/** What is left of a convex polygon. Two points are a line, and stay one. */
export const clip = (polygon: Point[], planes: Plane[]): Point[] =>
  planes.reduce((corners, plane) => {
    const kept: Point[] = [];
    for (const [index, from] of corners.entries()) {
      const to = corners[(index + 1) % corners.length] ?? from;
      const [a, b] = [distance(plane, from), distance(plane, to)];
      if (a >= 0) kept.push(from);
      if (a >= 0 !== b >= 0 && !(corners.length === 2 && index === 1))
        kept.push(add(from, subtract(to, from), a / (a - b)));
    }
    return kept;
  }, polygon);

/** Where a plane cuts a mesh: the triangles that close the cut, and its outline. */
export const cut = (
  points: Float64Array,
  triangles: Uint32Array,
  { normal, offset }: Plane,
): { faces: Point[][]; lines: Point[][] } => {
  const plane = { point: scale(normal, offset), normal };
  const { capPositions, capIndices, lines } = webIfc().SectionMesh(points, triangles, plane, {
    weld: 1e-4,
    closeGap: 0.02,
  });
  const corner = (at: number): Point => pointAt(capPositions, 3 * (capIndices[at] ?? 0));
  return {
    faces: Array.from({ length: capIndices.length / 3 }, (_, face) =>
      [0, 1, 2].map((index) => corner(3 * face + index)),
    ),
    lines: Array.from({ length: lines.length / 6 }, (_, line) => [
      pointAt(lines, 6 * line),
      pointAt(lines, 6 * line + 3),
    ]),
  };
};

const distance = ({ normal, offset }: Plane, point: Point): number => dot(normal, point) - offset;
