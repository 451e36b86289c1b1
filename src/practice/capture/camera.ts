import {
  add,
  boxAround,
  cross,
  dot,
  type Matrix,
  matrixOf,
  normalize,
  scale,
  subtract,
  transform,
  transformAll,
  turn,
} from '../ifc/vectors.ts';
import type { Box, Point } from '../model/data.ts';
import { type Body, cornersOf } from './bodies.ts';
import { type Plane, planesThrough } from './clipping.ts';
import { directions, type Viewpoint } from './scene.ts';

/** View space has X to the right, Y downwards and Z ahead, in feet. */
export type Camera = {
  toView: Matrix;
  /** In view space. */
  planes: Plane[];
  isPerspective: boolean;
  /** Picture widths per foot; in perspective, at one foot from the eye. */
  zoom: number;
  /** The picture's height, in picture widths. */
  aspect: number;
};

/** Undefined when nothing lies in a plan's or section's range. `isCropped` cuts away all but the surroundings of `framed`. */
export const aim = (viewpoint: Viewpoint, framed: Body[], isCropped: boolean): Camera | undefined => {
  if (viewpoint.kind === 'perspective') {
    const toView = looking(subtract(viewpoint.target, viewpoint.eye), viewpoint.eye);
    const planes: Plane[] = [{ normal: [0, 0, 1], offset: 0.1, caps: true }];
    return { toView, planes, isPerspective: true, zoom: 0.5 / Math.tan(FIELD_OF_VIEW / 2), aspect: 0.75 };
  }
  const { ahead, planes } = rangeOf(viewpoint);
  const inRange = framed.filter(({ hull }) => planesThrough(planes, hull));
  let hulls: ArrayLike<number>[] = (inRange.length === 0 && isCropped ? framed : inRange).map(({ hull }) => hull);
  const around = boxAround(hulls);
  if (!around) return undefined;
  if (isCropped) {
    const crop = { min: add(around.min, CROP_MARGIN, -1), max: add(around.max, CROP_MARGIN) };
    hulls = [cornersOf(crop)];
    if (viewpoint.kind === 'direction') planes.push(...sidesOf(crop));
  }
  const rough = looking(ahead, around.min);
  const { min, max } = boxAround(eachMoved(rough, hulls)) ?? around;
  const [wide, tall] = [Math.max(max[0] - min[0], 0.1), max[1] - min[1]];
  const aspect = Math.min(1, Math.max(0.4, (tall / wide) * (1 - MARGINS) + MARGINS + 0.02));
  const zoom = Math.min((1 - MARGINS) / wide, (aspect - MARGINS) / tall);
  const toView = looking(ahead, around.min, scale(add(min, max), 0.5));
  const inView = planes.map(({ normal, offset, caps }) => {
    const turned = turn(toView, normal);
    return { normal: turned, offset: dot(turned, transform(toView, scale(normal, offset))), caps };
  });
  return { toView, planes: inView, isPerspective: false, zoom, aspect };
};

const FIELD_OF_VIEW = (60 * Math.PI) / 180;
const MARGINS = 0.1;
const CROP_MARGIN: Point = [2, 2, 2];
/** Keeps a cut off the round heights where faces lie. */
const NUDGE = 0.0013;

const rangeOf = (viewpoint: Exclude<Viewpoint, { kind: 'perspective' }>): { ahead: Point; planes: Plane[] } => {
  if (viewpoint.kind === 'plan')
    return rangeOf({ kind: 'section', origin: [0, 0, viewpoint.elevation + 4], normal: [0, 0, -1], depth: 4.5 });
  if (viewpoint.kind === 'direction') {
    const bearing = (directions.indexOf(viewpoint.direction) * Math.PI) / 4;
    const ahead: Point =
      viewpoint.direction === 'top' ? [0, 0, -1] : [-Math.sin(bearing), -Math.cos(bearing), -Math.SQRT1_2];
    return { ahead, planes: [] };
  }
  const ahead = normalize(viewpoint.normal);
  const offset = dot(ahead, viewpoint.origin) + NUDGE;
  const far =
    viewpoint.depth === undefined ? [] : [{ normal: scale(ahead, -1), offset: -offset - viewpoint.depth, caps: false }];
  return { ahead, planes: [{ normal: ahead, offset, caps: true }, ...far] };
};

function* eachMoved(matrix: Matrix, hulls: ArrayLike<number>[]): Generator<Float64Array> {
  for (const hull of hulls) yield transformAll(matrix, hull);
}

const sidesOf = ({ min, max }: Box): Plane[] =>
  (
    [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ] satisfies Point[]
  ).flatMap((axis) => [
    { normal: axis, offset: dot(axis, min) + NUDGE, caps: true },
    { normal: scale(axis, -1), offset: NUDGE - dot(axis, max), caps: true },
  ]);

/** Up is Z, or north when looking straight up or down. `shift` moves the origin within view space. */
const looking = (direction: Point, origin: Point, shift: Point = [0, 0, 0]): Matrix => {
  const ahead = normalize(direction);
  const right = normalize(cross(ahead, Math.abs(ahead[2]) > 0.99999 ? [0, 1, 0] : [0, 0, 1]));
  const down = cross(ahead, right);
  const column = (axis: 0 | 1 | 2): Point => [right[axis], down[axis], ahead[axis]];
  return matrixOf(
    column(0),
    column(1),
    column(2),
    subtract([-dot(right, origin), -dot(down, origin), -dot(ahead, origin)], shift),
  );
};
