import type { Point } from '../model/data.ts';
import type { Solid } from './meshes.ts';
import { append, remember } from './relations.ts';
import { add, boxAround, cross, dot, magnitude, normalize, pointAt, subtract, transformAll } from './vectors.ts';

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

/** The edges that no two of these faces share. */
const outlineEdges = (faces: Face[]): [Point, Point][] => {
  const edges = new Map<string, [Point, Point]>();
  for (const { corners } of faces) {
    for (const [index, from] of corners.entries()) {
      const to = corners[(index + 1) % 3] ?? from;
      const edge = [planKey(from), planKey(to)].sort().join();
      if (!edges.delete(edge)) edges.set(edge, [from, to]);
    }
  }
  return [...edges.values()];
};

const planKey = ([x, y]: Point): string => `${Math.round(x * 1e3)} ${Math.round(y * 1e3)}`;

export const outlineLength = (faces: Face[]): number =>
  outlineEdges(faces).reduce((sum, [from, to]) => sum + magnitude(subtract(from, to)), 0);

/** The corners of each loop around these faces, and around the holes in them. */
export const outlineLoops = (faces: Face[]): Point[][] => {
  const onward = new Map<string, Point[]>();
  const edges = outlineEdges(faces);
  for (const [from, to] of edges) append(onward, planKey(from), to);
  return edges
    .map(([start]) => {
      const loop: Point[] = [];
      for (let at = onward.get(planKey(start))?.pop(); at; at = onward.get(planKey(at))?.pop()) {
        loop.push(at);
        if (planKey(at) === planKey(start)) break;
      }
      return loop;
    })
    .filter((loop) => loop.length > 2);
};

/** The level line through the middle of something long and thin, such as a curtain wall. */
export const middleLine = (faces: Face[]): { start: Point; end: Point } | undefined => {
  const areas = new Map<number, { area: number; across: Point }>();
  for (const { normal } of faces) {
    if (Math.abs(normalize(normal)[2]) > 0.01) continue;
    const degrees = (Math.round((Math.atan2(normal[1], normal[0]) * 180) / Math.PI) + 360) % 180;
    remember(areas, degrees, () => ({ area: 0, across: normalize([normal[0], normal[1], 0]) })).area +=
      magnitude(normal);
  }
  const [{ across } = { across: undefined }] = [...areas.values()].sort((a, b) => b.area - a.area);
  if (!across) return undefined;
  const along = cross(across, [0, 0, 1]);
  const box = boxAround(faces.flatMap(({ corners }) => corners.map((at) => [dot(at, along), dot(at, across), at[2]])));
  if (!box || box.max[1] - box.min[1] > THICKEST_FEET) return undefined;
  const middle = add([0, 0, box.min[2]], across, (box.min[1] + box.max[1]) / 2);
  return { start: add(middle, along, box.min[0]), end: add(middle, along, box.max[0]) };
};

const THICKEST_FEET = 4;

/** Whether a point is over or under a face. */
export const covers = ({ corners: [a, b, c] }: Face, [x, y]: Point): boolean => {
  const side = (from: Point, to: Point): number =>
    (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  const sides = [side(a, b), side(b, c), side(c, a)];
  return Math.min(...sides) >= -1e-9 || Math.max(...sides) <= 1e-9;
};
