import type { Box, ElementData, Location, ModelData, Point } from '../model/data.ts';
import { areaFacing, facesOf, middleLine, outlineLength, undersideOf } from './measures.ts';
import { mesher, type Solid } from './meshes.ts';
import { remember } from './relations.ts';
import { closeStep, openStep } from './step.ts';
import { boxAround, cross, normalize, scale, subtract, transformAll } from './vectors.ts';

/** The geometry of a model as it is in the file. Each element is meshed when it is first asked for. */
export type Shapes = {
  solids: (id: number) => Solid[];
  /** The ids of a curtain wall's panels and mullions, a stair's runs, or an assembly's members. */
  parts: (id: number) => number[];
  hostOf: (id: number) => number | undefined;
  boundingBox: (id: number) => Box | undefined;
  /** The element's `location`, checked against its geometry: some exports place everything at the origin. */
  location: (id: number) => Location | undefined;
  /** The value of a built-in parameter that the file does not state, if the geometry gives it. */
  measure: (id: number, builtIn: string) => number | undefined;
  /** Frees the memory that the parsed file holds. */
  close: () => void;
};

export const openShapes = (model: ModelData): Shapes => {
  const elements = new Map(model.elements.map((element) => [element.id, element]));
  const known = new Map<number, Solid[]>();
  let mesh: ((line: number) => Solid[]) | undefined;
  const solids = (id: number): Solid[] =>
    remember(known, id, () =>
      (elements.get(id)?.ifc?.shapeLines ?? []).flatMap((line) => {
        const step = openStep(model.source);
        mesh ??= step && mesher(step, model.lift);
        return mesh?.(line) ?? [];
      }),
    );
  const parts = (id: number): number[] => elements.get(id)?.ifc?.partIds ?? [];
  const boundingBox = (id: number): Box | undefined =>
    boxAround([id, ...parts(id)].flatMap(solids).map((solid) => transformAll(solid.matrix, solid.mesh.points)));

  const location = (id: number): Location | undefined => {
    const element = elements.get(id);
    const stated = element?.location;
    if (!stated && element?.className === 'Wall') return middleLine(facesOf([id, ...parts(id)].flatMap(solids)).faces);
    const box = stated && 'point' in stated && element.className !== 'Room' ? boundingBox(id) : undefined;
    if (!box || !stated || !('point' in stated)) return stated;
    const outside = stated.point.map((value, axis) =>
      Math.max(0, (box.min[axis] ?? 0) - value, value - (box.max[axis] ?? 0)),
    );
    if (Math.hypot(outside[0] ?? 0, outside[1] ?? 0) < STRAY_FEET && (outside[2] ?? 0) < 4 * STRAY_FEET) return stated;
    return { ...stated, point: [(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2, box.min[2]] };
  };

  const measure = (id: number, builtIn: string): number | undefined => {
    const element = elements.get(id);
    if (builtIn === 'WALL_USER_HEIGHT_PARAM') {
      const box = boundingBox(id);
      return box && box.max[2] - box.min[2];
    }
    if (!element || !builtIn.startsWith('HOST_')) return undefined;
    const { faces, volume } = facesOf(solids(id));
    if (builtIn === 'HOST_VOLUME_COMPUTED') return volume;
    // Layers that are solids of their own would each count.
    const isInPieces = element.category === 'OST_Roofs' || element.className === 'Wall';
    const isWhole = solids(id).length === (isInPieces && element.ifc?.shapeLines.length);
    if (solids(id).length !== 1 && !isWhole) return undefined;
    if (builtIn === 'HOST_PERIMETER_COMPUTED') return outlineLength(undersideOf(faces)) || undefined;
    // Surface models may have all their faces turned one way.
    if (/^(?:Floor|Ceiling|FootPrintRoof)$/.test(element.className)) {
      return (areaFacing(faces, [0, 0, 1]) + areaFacing(faces, [0, 0, -1])) / 2 || undefined;
    }
    return (
      Math.max(0, ...sidesOf({ ...element, location: location(id) }).map((side) => areaFacing(faces, side))) ||
      undefined
    );
  };
  const close = (): void => {
    mesh = undefined;
    known.clear();
    closeStep(model.source);
  };
  return { solids, parts, hostOf: (id) => elements.get(id)?.hostId, boundingBox, location, measure, close };
};

/** A family's origin may be a little outside it, and well below it, as for a cupboard on a wall. */
const STRAY_FEET = 2;

/** The directions of the faces whose area Revit reports. */
const sidesOf = ({ className, location }: ElementData): Point[] => {
  if (className !== 'Wall' || !location || 'point' in location || location.mid) return [];
  const side = normalize(cross(subtract(location.end, location.start), [0, 0, 1]));
  return [side, scale(side, -1)];
};
