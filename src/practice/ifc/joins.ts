// Revit's location lines run to the middle of a join. The axes that it exports are cut back or lengthened there.
import type { Point } from '../model/data.ts';
import type { Curve } from './curves.ts';
import type { IfcFile } from './file.ts';
import type { Product } from './products.ts';
import { propertyValue } from './properties.ts';
import { append } from './relations.ts';
import { add, cross, magnitude, normalize, subtract } from './vectors.ts';

// No join moves an end further.
const REACH_FEET = 5;
const TOLERANCE_FEET = 0.01;

/** Puts the ends of straight walls and members where Revit had them, so that each line is as long as its Length. */
export const restoreEnds = (file: IfcFile, byLine: Map<number, Product>): void => {
  const shifts = { ATSTART: new Map<Product, number[]>(), ATEND: new Map<Product, number[]>() };
  for (const join of file.isFromRevit ? file.step.lines('IfcRelConnectsPathElements') : []) {
    const [relating, related] = [5, 6].map((index) => byLine.get(join.number(index) ?? 0));
    for (const [own, other, end] of [
      [relating, related, join.text(10)],
      [related, relating, join.text(9)],
    ] as const) {
      const [line, crossing] = [straightLine(own), straightLine(other)];
      if (!own || !line || !crossing || (end !== 'ATSTART' && end !== 'ATEND')) continue;
      const shift = distanceTo(end === 'ATEND' ? line.end : line.start, directionOf(line), crossing);
      if (Math.abs(shift) < REACH_FEET) append(shifts[end], own, shift);
    }
  }
  for (const product of new Set(byLine.values())) {
    const line = straightLine(product);
    if (line && (file.isFromRevit || propertyValue(product.properties, 'Length')))
      fit(product, line, shifts.ATSTART.get(product) ?? [], shifts.ATEND.get(product) ?? []);
  }
};

/** The same line, lengthened or shortened at both ends alike. */
export const withLength = (line: Curve, length: number): Curve => {
  const growth = length - magnitude(subtract(line.end, line.start));
  return shifted(line, -growth / 2, growth / 2);
};

const fit = ({ element, properties }: Product, line: Curve, atStart: number[], atEnd: number[]): void => {
  const stated = propertyValue(properties, 'Length');
  if (typeof stated !== 'number' || stated <= 0) {
    element.location = shifted(line, atStart[0] ?? 0, atEnd[0] ?? 0);
    element.isLocationMeasured = true;
    return;
  }
  const growth = stated - magnitude(subtract(line.end, line.start));
  const [best = { from: 0, to: 0, miss: 0 }] = [...atStart, 0]
    .flatMap((from) => [...atEnd, 0].map((to) => ({ from, to, miss: Math.abs(to - from - growth) })))
    .sort((a, b) => Math.round((a.miss - b.miss) * 1e4));
  element.location = withLength(shifted(line, best.from, best.to), stated);
  if (best.miss > TOLERANCE_FEET) element.isLocationMeasured = true;
};

const straightLine = (product: Product | undefined): Curve | undefined => {
  const location = product?.element.location;
  return location && 'start' in location && !location.mid ? location : undefined;
};

const directionOf = ({ start, end }: Curve): Point => normalize(subtract(end, start));

const shifted = (line: Curve, from: number, to: number): Curve => ({
  start: add(line.start, directionOf(line), from),
  end: add(line.end, directionOf(line), to),
});

/** How far along `direction` the other line is met, in plan. Not finite if they are parallel. */
const distanceTo = (point: Point, direction: Point, other: Curve): number =>
  cross(subtract(other.start, point), directionOf(other))[2] / cross(direction, directionOf(other))[2];
