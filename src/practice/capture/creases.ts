import type { Mesh } from '../ifc/meshes.ts';
import { cross, dot, magnitude, normalize, pointAt, subtract } from '../ifc/vectors.ts';
import type { Point } from '../model/data.ts';

/** The edges where a mesh ends or folds, as pairs of point indices. */
export const creasesOf = (mesh: Mesh): [number, number][] => {
  const creases = known.get(mesh) ?? findCreases(mesh);
  known.set(mesh, creases);
  return creases;
};

const known = new WeakMap<Mesh, [number, number][]>();

type Edge = { from: number; to: number; normal: Point };

const findCreases = ({ points, triangles }: Mesh): [number, number][] => {
  const at = (index: number): Point => pointAt(points, 3 * index);
  const isFlat = (a: Edge, b: Edge): boolean => Math.abs(dot(a.normal, b.normal)) > 0.97;
  const unpaired = new Map<number, Edge>();
  const folds: Edge[] = [];
  for (let first = 0; first < triangles.length; first += 3) {
    const [a, b, c] = pointAt(triangles, first);
    const normal = cross(subtract(at(b), at(a)), subtract(at(c), at(a)));
    if (magnitude(normal) < 1e-12) continue;
    for (const [from, to] of [
      [a, b],
      [b, c],
      [c, a],
    ] as const) {
      const edge = { from, to, normal: normalize(normal) };
      const key = Math.min(from, to) * points.length + Math.max(from, to);
      const twin = unpaired.get(key);
      if (!unpaired.delete(key)) unpaired.set(key, edge);
      if (twin && !isFlat(edge, twin)) folds.push(edge);
    }
  }
  // Cutting an opening can leave one long edge against two short ones, in the middle of a flat face.
  const loose = [...unpaired.values()];
  const runsAlong = (edge: Edge, other: Edge): boolean => {
    const span = subtract(at(other.to), at(other.from));
    const [a, b] = [subtract(at(edge.from), at(other.from)), subtract(at(edge.to), at(other.from))];
    const [square, u, v] = [dot(span, span), dot(a, span), dot(b, span)];
    const overlap = Math.min(Math.max(u, v), square) - Math.max(Math.min(u, v), 0);
    return overlap > 1e-3 * square && magnitude(cross(span, a)) + magnitude(cross(span, b)) < 1e-4 * square;
  };
  const isSeam = (edge: Edge): boolean =>
    loose.length < 500 && loose.some((other) => other !== edge && isFlat(edge, other) && runsAlong(edge, other));
  return [...folds, ...loose.filter((edge) => !isSeam(edge))].map(({ from, to }) => [from, to]);
};
