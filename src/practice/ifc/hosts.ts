// IFC relates only doors and windows to their hosts. Revit's properties name the host's type, but not which one it is.
import type { ElementData, Point } from '../model/data.ts';
import type { Product } from './products.ts';
import { propertyValue } from './properties.ts';
import { append } from './relations.ts';
import { add, dot, magnitude, subtract } from './vectors.ts';

const REACH_FEET = 2;

/** Gives each family instance the name of its host, and its id too where that is a straight wall close by. */
export const findHosts = (products: Product[], typeOf: Map<Product, ElementData>): void => {
  const walls = new Map<string, ElementData[]>();
  const hosted = products.flatMap((product) => {
    const { element, properties } = product;
    const text = propertyValue(properties, 'Host') ?? propertyValue(properties, 'Host Id');
    if (element.className !== 'FamilyInstance' || element.hostId !== undefined || typeof text !== 'string') return [];
    element.hostName = text.replace(/\s*:\s*/, ': ');
    return element;
  });
  if (hosted.length === 0) return;
  for (const product of products) {
    const type = product.element.className === 'Wall' ? typeOf.get(product) : undefined;
    if (type) append(walls, `${type.familyName}: ${type.name}`, product.element);
  }
  for (const element of hosted) {
    const { location, hostName = '' } = element;
    if (!location || !('point' in location)) continue;
    let nearest = REACH_FEET;
    for (const wall of walls.get(hostName) ?? []) {
      const gap = gapTo(wall, location.point);
      if (gap < nearest) [nearest, element.hostId] = [gap, wall.id];
    }
  }
};

/** In plan. Of walls that stand on one another, the one just below the point is nearest. */
const gapTo = ({ location }: ElementData, point: Point): number => {
  if (!location || 'point' in location || location.mid || location.start[2] > point[2] + 0.1) return Infinity;
  const along = subtract(location.end, location.start);
  const share = Math.min(1, Math.max(0, dot(subtract(point, location.start), along) / dot(along, along)));
  const [x, y, z] = subtract(point, add(location.start, along, share));
  return magnitude([x, y, 0]) + z / 100;
};
