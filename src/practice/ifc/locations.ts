import type { ElementData, Location, Point } from '../model/data.ts';
import { placeCurve, readAxis } from './curves.ts';
import type { IfcFile } from './file.ts';
import type { Product } from './products.ts';
import { openingSize, widthOf } from './types.ts';
import { add, cross, dot, normalize, pointAt, subtract } from './vectors.ts';

/** Undefined where Revit has neither a point nor a curve, as for a floor, or the file does not give the curve. */
export const locate = (file: IfcFile, { element, line }: Product): Location | undefined => {
  const isLinear = /^OST_(?:StructuralFraming|DuctCurves|PipeCurves|CableTray|Conduit)$/.test(element.category);
  const isPoint = !isLinear && /^(?:FamilyInstance|Mullion)$/.test(element.className);
  const matrix = isLinear || isPoint || element.className === 'Wall' ? file.placement(line) : undefined;
  if (!matrix) return undefined;
  if (!isPoint) {
    const axis = readAxis(line, file.units.angle, isLinear);
    return axis && placeCurve(matrix, axis);
  }
  // IFC places a door or window by a corner, and Revit by its middle.
  const along = normalize(pointAt(matrix));
  const point = add(pointAt(matrix, 12), along, (openingSize(file, line).width ?? 0) / 2);
  return { point, rotation: ((Math.atan2(along[1], along[0]) + 2 * Math.PI + 1e-9) % (2 * Math.PI)) - 1e-9 };
};

/** Moves a door or window onto its wall's line, as in Revit, and finds the rooms on its two sides. */
export const settleInWall = (
  element: ElementData,
  host: Product | undefined,
  roomAt: (point: Point) => number | undefined,
): void => {
  const { location } = element;
  if (!location || !('point' in location)) return;
  const facing: Point = [-Math.sin(location.rotation), Math.cos(location.rotation), 0];
  const wall = host?.element.location;
  if (wall && 'start' in wall && !wall.mid) {
    const across = normalize(cross(subtract(wall.end, wall.start), [0, 0, 1]));
    location.point = add(location.point, across, dot(subtract(wall.start, location.point), across));
  }
  // The line may be on either face of the wall, and a room's floor may be above the threshold.
  const reach = (widthOf(host?.makeup) ?? 1) + 0.25;
  const roomOn = (side: number): number | undefined =>
    roomAt(add(add(location.point, [0, 0, 1]), facing, side * reach));
  const [from, to] = [roomOn(-1), roomOn(1)];
  if (from) element.fromRoomId = from;
  if (to) element.toRoomId = to;
};
