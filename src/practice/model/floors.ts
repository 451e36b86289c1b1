import type { Solid } from '../ifc/meshes.ts';
import { matrixOf, subtract } from '../ifc/vectors.ts';
import { elevationOf, newElement } from './blank.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { type Slab, thicknessOf, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { crossesItself, measureLoops, oriented, signedArea, triangulate } from './polygons.ts';

export type NewSlab = { className: 'Floor' | 'Ceiling'; loops: Point[][]; typeId: number; levelId: number };

/** A level floor whose top is on its level, or a ceiling whose underside is. */
export const createSlab = (document: Document, { className, loops, typeId, levelId }: NewSlab): number => {
  const [level, type] = [document.ofKind(levelId, 'Level'), document.ofKind(typeId, `${className}Type`)];
  const element = newElement(document, className, type.category, { type, levelId });
  const thickness = thicknessOf(type);
  if (!thickness) throw new NotSimulated(`A new ${className} of type "${type.name}", whose thickness the file lacks,`);
  const z = elevationOf(level) + (className === 'Ceiling' ? thickness : 0);
  const top = oriented(loops.map((loop) => loop.map(([x, y]): Point => [x, y, z])));
  const { area, perimeter } = measureLoops(top);
  if (crossesItself(top) || area < 1e-6)
    throw new RevitError('Argument', 'The curve loops cannot make a valid boundary.');
  writeBuiltIns(element, {
    FLOOR_ATTR_THICKNESS_PARAM: thickness,
    WALL_ATTR_ROOM_BOUNDING: 1,
    HOST_AREA_COMPUTED: area,
    HOST_VOLUME_COMPUTED: area * thickness,
    HOST_PERIMETER_COMPUTED: perimeter,
  });
  return document.add({ ...element, slab: { loops: top, thickness } });
};

/** For pictures, which leave the holes out. */
export const slabSolids = ({ loops, thickness }: Slab): Solid[] =>
  loops
    .filter((loop) => signedArea(loop) > 0)
    .map((loop) => {
      const [origin = [0, 0, 0]] = loop;
      const top = loop.map((corner) => subtract(corner, origin));
      const count = top.length;
      const caps = triangulate(top).flatMap(([a, b, c]) => [a, b, c, c + count, b + count, a + count]);
      const sides = top.flatMap((_, a) => {
        const b = (a + 1) % count;
        return [a, a + count, b, b, a + count, b + count];
      });
      const points = Float32Array.from([...top.flat(), ...top.flatMap(([x, y]) => [x, y, -thickness])]);
      const matrix = matrixOf([1, 0, 0], [0, 1, 0], [0, 0, 1], origin);
      return { mesh: { points, triangles: Uint32Array.from([...caps, ...sides]) }, matrix, opacity: 1 };
    });
