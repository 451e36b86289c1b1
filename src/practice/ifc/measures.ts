import type { Point } from '../model/data.ts';
import type { Solid } from './meshes.ts';
import { cross, dot, magnitude, normalize, pointAt, subtract, transformAll } from './vectors.ts';

/** A triangle in the model. `normal` points outwards, and its length is twice the area. */
export type Face = { corners: [Point, Point, Point]; normal: Point };

/** The faces of solids, and their volume when all of them are closed. */
export const facesOf = (solids: Solid[]): { faces: Face[]; volume?: number } => {
  const faces: Face[] = [];
  let volume = 0;
  for (const { mesh, matrix } of solids) {
    const points = transformAll(matrix, mesh.points);
    const origin = pointAt(points);
    const first = faces.length;
    const imbalance: Point = [0, 0, 0];
    let [signed, surface] = [0, 0];
    for (let at = 0; at < mesh.triangles.length; at += 3) {
      const corner = (offset: number): Point => pointAt(points, 3 * (mesh.triangles[at + offset] ?? 0));
      const [a, b, c] = [corner(0), corner(1), corner(2)];
      const normal = cross(subtract(b, a), subtract(c, a));
      faces.push({ corners: [a, b, c], normal });
      signed += dot(subtract(a, origin), normal) / 6;
      surface += magnitude(normal);
      for (const axis of [0, 1, 2] as const) imbalance[axis] += normal[axis];
    }
    // A mirrored placement turns a mesh inside out.
    if (signed < 0) for (const face of faces.slice(first)) face.normal = subtract([0, 0, 0], face.normal);
    volume += magnitude(imbalance) > 1e-4 * surface ? Number.NaN : Math.abs(signed);
  }
  return { faces, volume: volume || undefined };
};

/** The area of the faces that look towards `direction`, to within about 75°. */
export const areaFacing = (faces: Face[], direction: Point): number =>
  faces.reduce((sum, { normal }) => (dot(normalize(normal), direction) > 0.25 ? sum + magnitude(normal) / 2 : sum), 0);

export const undersideOf = (faces: Face[]): Face[] => faces.filter(({ normal }) => normalize(normal)[2] < -0.25);

/** The length of the edges that no two of these faces share. */
export const outlineLength = (faces: Face[]): number => {
  const edges = new Map<string, number>();
  const key = ([x, y]: Point): string => `${Math.round(x * 1e3)} ${Math.round(y * 1e3)}`;
  for (const {
    corners: [a, b, c],
  } of faces) {
    for (const [from, to] of [
      [a, b],
      [b, c],
      [c, a],
    ] as const) {
      const edge = [key(from), key(to)].sort().join();
      if (!edges.delete(edge)) edges.set(edge, magnitude(subtract(from, to)));
    }
  }
  return [...edges.values()].reduce((sum, length) => sum + length, 0);
};

/** Whether a point is over or under a face. */
export const covers = ({ corners: [a, b, c] }: Face, [x, y]: Point): boolean => {
  const side = (from: Point, to: Point): number =>
    (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  const sides = [side(a, b), side(b, c), side(c, a)];
  return Math.min(...sides) >= -1e-9 || Math.max(...sides) <= 1e-9;
};
