import { measureRoom, roomFinder } from '../ifc/rooms.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { NotSimulated } from './errors.ts';
import type { Indexer } from './store.ts';

const finders = new WeakMap<Document, (point: Point) => number | undefined>();

const isUntraced: Indexer = ({ className, ifc, pose }) => [className === 'Room' && (pose || !ifc) ? 'yes' : undefined];

/** The room at the point, among those that were loaded. */
export const roomAt = (document: Document, point: Point): number | undefined => {
  if (document.elements.find(isUntraced, 'yes').length > 0) {
    throw new NotSimulated('Finding the room at a point, once a room was added or its level moved,');
  }
  const finder = finders.get(document) ?? buildFinder(document);
  finders.set(document, finder);
  return document.elements.get(finder(point))?.id;
};

const buildFinder = ({ data, shapes }: Document): ((point: Point) => number | undefined) => {
  const rooms = data.elements.flatMap(({ id, className }) => {
    const shape = className === 'Room' ? measureRoom(shapes.solids(id)) : undefined;
    return shape ? [[id, shape] as const] : [];
  });
  return roomFinder(new Map(rooms));
};
