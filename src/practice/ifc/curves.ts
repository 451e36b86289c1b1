import type { Point } from '../model/data.ts';
import { type Line, members, numeric, scalar } from './step.ts';
import {
  add,
  cross,
  dot,
  type Matrix,
  magnitude,
  matrixOf,
  normalize,
  pointAt,
  scale,
  subtract,
  transform,
  turn,
} from './vectors.ts';

/** A straight line, or an arc through `mid`. */
export type Curve = { start: Point; end: Point; mid?: Point };

/** A product's axis in its own coordinates, if it is one line or arc. `angle` is the file's unit in radians. */
export const readAxis = (product: Line, angle: number, isExtrudedAlong: boolean): Curve | undefined => {
  let body: Line | undefined;
  for (const id of product.follow(6)?.numbers(2) ?? []) {
    const shape = product.step.line(id);
    const axis = shape?.text(1) === 'Axis' ? readCurve(soleItem(shape), angle) : undefined;
    if (axis) return axis;
    if (shape?.text(1) === 'Body') body = shape;
  }
  return isExtrudedAlong ? extrusionAxis(soleItem(body)) : undefined;
};

export const readCurve = (curve: Line | undefined, angle: number, depth = 0): Curve | undefined => {
  if (curve?.entity === 'IfcPolyline') return straight(curve.followAll(0).map(coordinates));
  if (curve?.entity === 'IfcTrimmedCurve') return trimmed(curve, angle);
  if (curve?.entity === 'IfcCompositeCurve' && curve.numbers(0).length === 1 && depth < 4) {
    return readCurve(curve.followAll(0)[0]?.follow(2), angle, depth + 1);
  }
  if (curve?.entity !== 'IfcIndexedPolyCurve') return undefined;
  const points = members(curve.follow(0)?.attributes[0]).map((point) =>
    pointAt(members(point).map((part) => numeric(part) ?? 0)),
  );
  const segments = members(curve.attributes[1]);
  if (segments.length === 0) return straight(points);
  const visited = segments.flatMap(members).flatMap((index) => [points[(numeric(index) ?? 0) - 1] ?? pointAt([])]);
  const [first] = segments;
  const [start, mid, end] = visited;
  const isArc = first && 'typecode' in first && curve.step.nameOf(first.typecode ?? 0) === 'IfcArcIndex';
  return isArc && segments.length === 1 && start && end ? { start, end, mid } : straight(visited);
};

export const curveLength = ({ start, end, mid }: Curve): number => {
  const chord = magnitude(subtract(end, start));
  if (!mid) return chord;
  const half = Math.PI - Math.acos(Math.max(-1, dot(normalize(subtract(start, mid)), normalize(subtract(end, mid)))));
  return half > 1e-9 ? (chord * half) / Math.sin(half) : chord;
};

/** A line's ends, or enough points of an arc to stand for it. */
export const pointsAlong = ({ start, end, mid }: Curve): Point[] => {
  if (!mid) return [start, end];
  const [a, b] = [subtract(start, mid), subtract(end, mid)];
  const normal = cross(b, a);
  const centre = add(mid, cross(subtract(scale(a, dot(b, b)), scale(b, dot(a, a))), normal), 0.5 / dot(normal, normal));
  const spoke = subtract(start, centre);
  const sweep = curveLength({ start, end, mid }) / magnitude(spoke);
  const ahead = cross(normalize(normal), spoke);
  return Array.from({ length: 25 }, (_, step) =>
    add(add(centre, spoke, Math.cos((sweep * step) / 24)), ahead, Math.sin((sweep * step) / 24)),
  );
};

export const placeCurve = (matrix: Matrix, { start, end, mid }: Curve): Curve => ({
  start: transform(matrix, start),
  end: transform(matrix, end),
  ...(mid && { mid: transform(matrix, mid) }),
});

const soleItem = (shape: Line | undefined): Line | undefined =>
  shape?.numbers(3).length === 1 ? shape.followAll(3)[0] : undefined;

const coordinates = (line: Line | undefined): Point => pointAt(line?.numbers(0) ?? []);

const straight = (points: Point[]): Curve | undefined => {
  const [start] = points;
  const end = points.at(-1);
  if (!start || !end) return undefined;
  const along = subtract(end, start);
  const isOnLine = (point: Point): boolean =>
    magnitude(cross(along, subtract(point, start))) < 1e-5 * dot(along, along);
  return points.every(isOnLine) ? { start, end } : undefined;
};

const axes = (placement: Line | undefined): Matrix => {
  const isFlat = placement?.entity === 'IfcAxis2Placement2D';
  const [up, ahead] = [isFlat ? undefined : placement?.follow(1), placement?.follow(isFlat ? 1 : 2)];
  const z: Point = up ? normalize(coordinates(up)) : [0, 0, 1];
  const y = normalize(cross(z, ahead ? coordinates(ahead) : Math.abs(z[0]) > 0.999999 ? [0, 1, 0] : [1, 0, 0]));
  return matrixOf(cross(y, z), y, z, coordinates(placement?.follow(0)));
};

const trimmed = (curve: Line, angle: number): Curve | undefined => {
  const basis = curve.follow(0);
  const trims = [1, 2].map((index): number | Point => {
    const choices = members(curve.attributes[index]);
    const point = choices.find((choice) => choice && !('typecode' in choice));
    return point ? coordinates(curve.step.line(numeric(point))) : (numeric(choices[0]) ?? 0);
  });
  if (basis?.entity === 'IfcLine') {
    const [origin, vector] = [coordinates(basis.follow(0)), basis.follow(1)];
    const step = scale(normalize(coordinates(vector?.follow(0))), vector?.number(1) ?? 1);
    return straight(trims.map((trim) => (typeof trim === 'number' ? add(origin, step, trim) : trim)));
  }
  if (basis?.entity !== 'IfcCircle') return undefined;
  const [frame, radius] = [axes(basis.follow(0)), basis.number(1) ?? 0];
  const [from = 0, to = 0] = trims.map((trim) => {
    if (typeof trim === 'number') return trim * angle;
    const spoke = subtract(trim, pointAt(frame, 12));
    return Math.atan2(dot(spoke, pointAt(frame, 4)), dot(spoke, pointAt(frame)));
  });
  const sense = scalar(curve.attributes[3]) === false ? -1 : 1;
  const sweep = sense * ((sense * (to - from) + 8 * Math.PI) % (2 * Math.PI));
  const at = (turned: number): Point => transform(frame, [radius * Math.cos(turned), radius * Math.sin(turned), 0]);
  return { start: at(from), end: at(to), mid: at(from + sweep / 2) };
};

/** Only standard profiles are known to be centred on their position. */
const extrusionAxis = (solid: Line | undefined): Curve | undefined => {
  const profile = solid?.entity === 'IfcExtrudedAreaSolid' ? solid.follow(0) : undefined;
  if (!solid || !profile || !/Shape|Rectangle|Circle/.test(profile.entity)) return undefined;
  const frame = axes(solid.follow(1));
  const start = transform(frame, coordinates(profile.follow(2)?.follow(0)));
  return { start, end: add(start, turn(frame, normalize(coordinates(solid.follow(2)))), solid.number(3) ?? 0) };
};
