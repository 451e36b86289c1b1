// A door or window takes its width times its height out of its wall's area and volume.
import type { Document } from './document.ts';
import { type ModelElement, readNumber, writeBuiltIns } from './element.ts';

/** Runs an edit that places, deletes or resizes these elements, and then updates the walls that they cut. */
export const withOpenings = (document: Document, ids: number[], edit: () => void): void => {
  const before = cutAreas(document, ids);
  edit();
  const after = cutAreas(document, ids);
  for (const wallId of new Set([...before.keys(), ...after.keys()])) {
    const wall = document.elements.get(wallId);
    const growth = (before.get(wallId) ?? 0) - (after.get(wallId) ?? 0);
    // In a curtain wall a door is a panel, and cuts nothing.
    if (wall?.className !== 'Wall' || growth === 0 || document.shapes.parts(wallId).length > 0) continue;
    const area = document.measure(wall, 'HOST_AREA_COMPUTED') ?? Number.NaN;
    const volume = document.measure(wall, 'HOST_VOLUME_COMPUTED') ?? Number.NaN;
    document.update(wallId, (draft) => {
      writeBuiltIns(draft, {
        HOST_AREA_COMPUTED: area + growth || null,
        HOST_VOLUME_COMPUTED: (volume * (area + growth)) / area || null,
      });
      // Or else the missing values would be measured from the old geometry.
      if (Number.isNaN(area + growth)) draft.shape ??= 'unknown';
    });
  }
};

/** Puts a door's or window's head at its height above its sill. */
export const fitHead = (document: Document, draft: ModelElement): void => {
  const sill = readNumber(draft, 'INSTANCE_SILL_HEIGHT_PARAM') ?? Number.NaN;
  writeBuiltIns(draft, { INSTANCE_HEAD_HEIGHT_PARAM: sill + sizeOf(document, draft, 'FAMILY_HEIGHT_PARAM') || null });
};

/** By wall. NaN where a size is not known. */
const cutAreas = (document: Document, ids: number[]): Map<number, number> => {
  const areas = new Map<number, number>();
  for (const id of ids) {
    const opening = document.elements.get(id);
    if (opening?.hostId === undefined || !/^OST_(Doors|Windows)$/.test(opening.category)) continue;
    const area = sizeOf(document, opening, 'FAMILY_WIDTH_PARAM') * sizeOf(document, opening, 'FAMILY_HEIGHT_PARAM');
    areas.set(opening.hostId, (areas.get(opening.hostId) ?? 0) + area);
  }
  return areas;
};

const sizeOf = ({ elements }: Document, opening: ModelElement, builtIn: string): number =>
  readNumber(opening, builtIn) ?? readNumber(elements.get(opening.typeId), builtIn) ?? Number.NaN;
