import { add, dot, subtract } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { NotSimulated } from './errors.ts';
import { locationOf, straightWall } from './geometry.ts';
import { isFlipped } from './hosting.ts';

/** Mirrors the elements, and what they host, in an upright plane. Only a straight wall or a line can then be drawn. */
export const mirrorElements = (document: Document, ids: number[], origin: Point, normal: Point): void => {
  const mirrored = (point: Point): Point => add(point, normal, -2 * dot(subtract(point, origin), normal));
  const named = new Set(ids.map((id) => document.argument(id, 'to mirror')));
  for (const element of named) {
    const place = locationOf(document, element);
    const isLoose = element.hostId !== undefined && !named.has(document.elements.require(element.hostId));
    if (!place || isLoose || element.className === 'Room') {
      throw new NotSimulated(`Mirroring element ${element.id}, which has no line or point, or is without its host,`);
    }
    for (const hosted of document.dependentsOf(element.id)) if (!hosted.ownerViewId) named.add(hosted);
    const isPlain = element.className === 'Grid' || straightWall(document, element) !== undefined;
    const flipped = element.className === 'Wall' ? !isFlipped(document, element) : undefined;
    if (!isPlain) document.notes.add('skipped', 'mirroring');
    document.update(element.id, (draft) => {
      Object.assign(draft, {
        shape: isPlain ? 'rebuilt' : 'unknown',
        isFlipped: flipped,
        hasMoved: true,
        pose: undefined,
      });
      if ('start' in place) {
        draft.location = {
          start: mirrored(place.start),
          end: mirrored(place.end),
          mid: place.mid && mirrored(place.mid),
        };
        return;
      }
      // It faces the mirrored way, and its hand is then the other one.
      const rotation = (2 * Math.atan2(normal[1], normal[0]) - place.rotation + 4 * Math.PI) % (2 * Math.PI);
      draft.location = { point: mirrored(place.point), rotation };
      draft.settings = { ...draft.settings, HandFlipped: !draft.settings?.HandFlipped };
      draft.lenderId ??= draft.id;
    });
  }
};
