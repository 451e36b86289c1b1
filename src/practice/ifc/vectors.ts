import type { Box, Point } from '../model/data.ts';

/** Sixteen numbers by columns: the X, Y and Z axes, then the origin. */
export type Matrix = readonly number[];

export const add = (a: Point, b: Point, times = 1): Point => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const subtract = (a: Point, b: Point): Point => add(a, b, -1);
export const scale = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const magnitude = (a: Point): number => Math.sqrt(dot(a, a));
export const normalize = (a: Point): Point => scale(a, 1 / (magnitude(a) || 1));

export const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const pointAt = (numbers: ArrayLike<number>, at = 0): Point => [
  numbers[at] ?? 0,
  numbers[at + 1] ?? 0,
  numbers[at + 2] ?? 0,
];

// Spreading would make an array of boxed numbers, and a large model holds a quarter of a million of these.
export const matrixOf = (x: Point, y: Point, z: Point, at: Point): Matrix => [
  x[0],
  x[1],
  x[2],
  0,
  y[0],
  y[1],
  y[2],
  0,
  z[0],
  z[1],
  z[2],
  0,
  at[0],
  at[1],
  at[2],
  1,
];

export const turn = (matrix: Matrix, [x, y, z]: Point): Point =>
  add(add(scale(pointAt(matrix), x), pointAt(matrix, 4), y), pointAt(matrix, 8), z);

export const transform = (matrix: Matrix, point: Point): Point => add(turn(matrix, point), pointAt(matrix, 12));

/** `inner` and then `outer`. */
export const compose = (outer: Matrix, inner: Matrix): Matrix =>
  matrixOf(
    turn(outer, pointAt(inner)),
    turn(outer, pointAt(inner, 4)),
    turn(outer, pointAt(inner, 8)),
    transform(outer, pointAt(inner, 12)),
  );

/** `transform` for a flat list of points. */
export const transformAll = (matrix: Matrix, points: ArrayLike<number>): Float64Array => {
  const [a = 0, b = 0, c = 0, , d = 0, e = 0, f = 0, , g = 0, h = 0, i = 0, , u = 0, v = 0, w = 0] = matrix;
  const moved = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at] ?? 0;
    const y = points[at + 1] ?? 0;
    const z = points[at + 2] ?? 0;
    moved[at] = a * x + d * y + g * z + u;
    moved[at + 1] = b * x + e * y + h * z + v;
    moved[at + 2] = c * x + f * y + i * z + w;
  }
  return moved;
};

/** The box around flat lists of points. */
export const boxAround = (lists: Iterable<ArrayLike<number>>): Box | undefined => {
  const min: Point = [Infinity, Infinity, Infinity];
  const max: Point = [-Infinity, -Infinity, -Infinity];
  for (const points of lists) {
    for (let at = 0; at < points.length; at++) {
      const value = points[at] ?? 0;
      if (value < (min[at % 3] ?? 0)) min[at % 3] = value;
      if (value > (max[at % 3] ?? 0)) max[at % 3] = value;
    }
  }
  return min[0] <= max[0] ? { min, max } : undefined;
};
