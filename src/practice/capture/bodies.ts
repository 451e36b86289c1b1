import type { Mesh, Solid } from '../ifc/meshes.ts';
import { append } from '../ifc/relations.ts';
import type { Shapes } from '../ifc/shapes.ts';
import { boxAround, compose, matrixOf, transformAll } from '../ifc/vectors.ts';
import type { Box, Rgb } from '../model/data.ts';
import type { SceneElement } from './scene.ts';
import { wallSolid } from './wall.ts';

/** A solid where it stands now. `hull` is the eight corners of a box around it. */
export type Body = Solid & { element: SceneElement; color: Rgb; hull: Float64Array };

export const bodiesOf = (shapes: Shapes, elements: SceneElement[]): Body[] => {
  const bodies: Body[] = [];
  const inserts = new Map<number | undefined, Float64Array[]>();
  const take = (element: SceneElement, solid: Solid): Body => {
    const color = solid.color ?? COLORS[element.category] ?? [196, 196, 192];
    const body = { ...solid, element, color, hull: transformAll(solid.matrix, hullOf(solid.mesh)) };
    bodies.push(body);
    return body;
  };
  for (const element of elements) {
    if ('wall' in element.shape) continue;
    const { rotation = 0, offset = [0, 0, 0] } = element.shape;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const move = matrixOf([cos, sin, 0], [-sin, cos, 0], [0, 0, 1], offset);
    const hulls = shapes
      .solids(element.id)
      .map((solid) => take(element, { ...solid, matrix: compose(move, solid.matrix) }).hull);
    if (shapes.hostOf(element.id) && hulls.length > 0)
      append(inserts, shapes.hostOf(element.id), Float64Array.from(hulls.flatMap((hull) => [...hull])));
  }
  for (const element of elements) {
    if ('wall' in element.shape) take(element, wallSolid(element.shape.wall, inserts.get(element.id) ?? []));
  }
  return bodies;
};

export const isRoom = ({ element }: Body): boolean => /^OST_(?:Rooms|MEPSpaces|Areas)$/.test(element.category);

export const cornersOf = ({ min, max }: Box): number[] =>
  [min[0], max[0]].flatMap((x) => [min[1], max[1]].flatMap((y) => [x, y, min[2], x, y, max[2]]));

const hulls = new WeakMap<Mesh, number[]>();

const hullOf = (mesh: Mesh): number[] => {
  const hull = hulls.get(mesh) ?? cornersOf(boxAround([mesh.points]) ?? { min: [0, 0, 0], max: [0, 0, 0] });
  hulls.set(mesh, hull);
  return hull;
};

/** For solids that the file gives no colour. */
const COLORS: Record<string, Rgb> = {
  OST_Walls: [228, 220, 206],
  OST_Floors: [206, 206, 202],
  OST_Roofs: [148, 152, 160],
  OST_Ceilings: [236, 236, 232],
  OST_Doors: [176, 125, 74],
  OST_Windows: [150, 190, 215],
  OST_CurtainWallPanels: [150, 190, 215],
  OST_Furniture: [190, 164, 128],
  OST_StructuralFraming: [150, 156, 170],
  OST_StructuralColumns: [150, 156, 170],
  OST_Topography: [156, 182, 132],
};
