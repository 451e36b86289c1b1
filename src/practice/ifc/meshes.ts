import type { Point, Rgb } from '../model/data.ts';
import { remember } from './relations.ts';
import { drain, type Step } from './step.ts';
import { FOOT } from './units.ts';
import { compose, type Matrix, matrixOf } from './vectors.ts';

/** Triangles that many elements may share. Each corner is listed once, so neighbours share indices. */
export type Mesh = { points: Float32Array; triangles: Uint32Array };

/** A mesh put in place, in feet. `color` is the file's own, if it has one. */
export type Solid = { mesh: Mesh; matrix: Matrix; color?: Rgb; opacity: number };

/** Gives the function that meshes a product, with its openings cut. `lift` is added to every height. */
export const mesher = ({ api, model }: Step, lift: number): ((line: number) => Solid[]) => {
  const meshes = new Map<number, Mesh>();
  // web-ifc gives metres with Y up.
  const toFeet = matrixOf([1 / FOOT, 0, 0], [0, 0, 1 / FOOT], [0, -1 / FOOT, 0], [0, 0, lift]);
  const read = (id: number): Mesh => {
    const geometry = api.GetGeometry(model, id);
    const vertices = api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
    const indices = api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
    geometry.delete();
    return weld(vertices, indices);
  };
  return (line): Solid[] => {
    const solids: Solid[] = [];
    api.StreamMeshes(model, [line], ({ geometries }) => {
      for (const { geometryExpressID: id, flatTransformation, color, hasColor, geomType } of drain(geometries)) {
        if (geomType !== TRIANGLES) continue;
        const mesh = remember(meshes, id, () => read(id));
        const rgb: Point = [color.x * 255, color.y * 255, color.z * 255];
        const matrix = compose(toFeet, flatTransformation);
        // Damaged numbers would put it beyond the Earth.
        const isSane = mesh.triangles.length > 0 && mesh.points.every(isNear) && matrix.every(isNear);
        if (isSane) solids.push({ mesh, matrix, opacity: color.w, color: hasColor ? rgb : undefined });
      }
    });
    return solids;
  };
};

const TRIANGLES = 0;
const isNear = (value: number): boolean => Math.abs(value) < 1e9;

/** web-ifc repeats a corner, with a normal, for each of its triangles. */
const weld = (vertices: Float32Array, indices: Uint32Array): Mesh => {
  const points: number[] = [];
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(vertices.length / 3 + 2))).fill(-1);
  const grid = (value = 0): number => Math.round(value * 1e5);
  const triangles = indices.map((index) => {
    const [x = 0, y = 0, z = 0] = [vertices[index * 6], vertices[index * 6 + 1], vertices[index * 6 + 2]];
    const hash = Math.imul(grid(x), 73856093) ^ Math.imul(grid(y), 19349663) ^ Math.imul(grid(z), 83492791);
    for (let slot = (hash ^ (hash >>> 15)) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const known = slots[slot] ?? -1;
      if (known < 0) {
        slots[slot] = points.length / 3;
        return points.push(x, y, z) / 3 - 1;
      }
      const at = known * 3;
      if (grid(points[at]) === grid(x) && grid(points[at + 1]) === grid(y) && grid(points[at + 2]) === grid(z))
        return known;
    }
  });
  return { points: Float32Array.from(points), triangles };
};
