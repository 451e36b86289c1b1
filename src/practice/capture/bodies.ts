import type { Mesh, Solid } from '../ifc/meshes.ts';
import { append } from '../ifc/relations.ts';
import type { Shapes } from '../ifc/shapes.ts';
import { boxAround, compose, type Matrix, matrixOf, transformAll } from '../ifc/vectors.ts';
import type { Box, Rgb } from '../model/data.ts';
import type { SceneElement } from './scene.ts';
import { wallSolid } from './wall.ts';

/** A solid where it stands now. `hull` is the eight corners of a box around it. */
export type Body = Solid & { element: SceneElement; color: Rgb; hull: Float64Array };

export const bodiesOf = (shapes: Shapes, elements: SceneElement[]): Body[] => {
  const loaded = elements.flatMap((element) => {
    if ('wall' in element.shape) return [];
    const { rotation = 0, offset } = element.shape;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const move =
      rotation || offset ? matrixOf([cos, sin, 0], [-sin, cos, 0], [0, 0, 1], offset ?? [0, 0, 0]) : undefined;
    return shapes.solids(element.id).map((solid) => bodyOf(element, solid, move));
  });
  const hosted = new Map<number | undefined, SceneElement[]>();
  const hulls = new Map<SceneElement, Float64Array[]>();
  if (elements.some(({ shape }) => 'wall' in shape)) {
    for (const element of elements) append(hosted, shapes.hostOf(element.id), element);
    for (const { element, hull } of loaded) append(hulls, element, hull);
  }
  const walls = elements.flatMap((element) => {
    if (!('wall' in element.shape)) return [];
    const inserts = (hosted.get(element.id) ?? []).map((insert) => hulls.get(insert) ?? []);
    return bodyOf(element, wallSolid(element.shape.wall, inserts));
  });
  return loaded.concat(walls);
};

export const isRoom = ({ element }: Body): boolean => /^OST_(?:Rooms|MEPSpaces|Areas)$/.test(element.category);

export const cornersOf = ({ min, max }: Box): number[] =>
  [min[0], max[0]].flatMap((x) => [min[1], max[1]].flatMap((y) => [x, y, min[2], x, y, max[2]]));

const bodyOf = (element: SceneElement, { mesh, matrix: loaded, color, opacity }: Solid, move?: Matrix): Body => {
  const matrix = move ? compose(move, loaded) : loaded;
  return {
    element,
    mesh,
    matrix,
    opacity,
    color: color ?? COLORS[element.category] ?? GREY,
    hull: transformAll(matrix, hullOf(mesh)),
  };
};

const meshHulls = new WeakMap<Mesh, number[]>();

const hullOf = (mesh: Mesh): number[] => {
  const hull = meshHulls.get(mesh) ?? cornersOf(boxAround([mesh.points]) ?? { min: [0, 0, 0], max: [0, 0, 0] });
  meshHulls.set(mesh, hull);
  return hull;
};

const GREY: Rgb = [196, 196, 192];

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
