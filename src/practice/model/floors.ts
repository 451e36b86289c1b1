import { builtInsOf } from '../ifc/built-ins.ts';
import type { Solid } from '../ifc/meshes.ts';
import { cross, matrixOf, subtract } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, readNumber, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { distance } from './geometry.ts';
import { blankElement, elevationOf } from './invented.ts';

/** A level floor whose top is on its level. `corners` go round it once. */
export const createFloor = (document: Document, corners: Point[], typeId: number, levelId: number): number => {
  const [level, type] = [document.ofKind(levelId, 'Level'), document.ofKind(typeId, 'FloorType')];
  const { journal } = document;
  const thickness = readNumber(type, 'FLOOR_ATTR_DEFAULT_THICKNESS_PARAM');
  if (!thickness) throw new NotSimulated(`A new floor of type "${type.name}", whose thickness the file lacks,`);
  const top = corners.map(([x, y]): Point => [x, y, elevationOf(level)]);
  const sides = top.map((start, index) => ({ start, end: top[(index + 1) % top.length] ?? start }));
  const area = sides.reduce((sum, { start, end }) => sum + cross(start, end)[2] / 2, 0);
  const crosses = sides.some((a) => sides.some((b) => separates(a.start, a.end, b) && separates(b.start, b.end, a)));
  if (crosses || Math.abs(area) < 1e-6)
    throw new RevitError('Argument', 'The curve loops cannot make a valid boundary.');

  const floor: ModelElement = {
    ...blankElement(document.elements.newId(), 'Floor', type.category, type.name, builtInsOf('Floor', 'OST_Floors')),
    levelId,
    slab: { outline: area > 0 ? top : top.toReversed(), thickness },
  };
  assignType(floor, type);
  writeBuiltIns(floor, {
    LEVEL_PARAM: levelId,
    FLOOR_HEIGHTABOVELEVEL_PARAM: 0,
    HOST_AREA_COMPUTED: Math.abs(area),
    HOST_VOLUME_COMPUTED: Math.abs(area) * thickness,
    HOST_PERIMETER_COMPUTED: sides.reduce((sum, { start, end }) => sum + distance(start, end), 0),
  });
  document.elements.add(journal, floor);
  return floor.id;
};

export const slabSolid = ({ outline, thickness }: NonNullable<ModelElement['slab']>): Solid => {
  const [origin = [0, 0, 0]] = outline;
  const top = outline.map((corner) => subtract(corner, origin));
  const count = top.length;
  const caps = triangulate(top).flatMap(([a, b, c]) => [a, b, c, c + count, b + count, a + count]);
  const sides = top.flatMap((_, a) => [
    a,
    a + count,
    (a + 1) % count,
    (a + 1) % count,
    a + count,
    ((a + 1) % count) + count,
  ]);
  const points = Float32Array.from([...top.flat(), ...top.flatMap(([x, y]) => [x, y, -thickness])]);
  const matrix = matrixOf([1, 0, 0], [0, 1, 0], [0, 0, 1], origin);
  return { mesh: { points, triangles: Uint32Array.from([...caps, ...sides]) }, matrix, opacity: 1 };
};

/** Above zero when `c` is to the left of the line from `a` to `b`. */
const sideOf = (a: Point, b: Point, c: Point): number => cross(subtract(b, a), subtract(c, a))[2];

const separates = (a: Point, b: Point, { start, end }: { start: Point; end: Point }): boolean =>
  sideOf(a, b, start) * sideOf(a, b, end) < -1e-12;

/** Cuts ears off an anticlockwise polygon. */
const triangulate = (corners: Point[]): [number, number, number][] => {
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
