import { uniqueIdFor } from './blank.ts';
import type { Point } from './data.ts';
import { nameDatum } from './datums.ts';
import type { Document } from './document.ts';
import { copyElement, type ModelElement, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { locationOf } from './geometry.ts';
import { withOpenings } from './openings.ts';
import { moveElements } from './placement.ts';

/** Copies the elements with what they host, and returns the ids of all the copies. Marks are not copied, as in Revit. */
export const copyElements = (document: Document, ids: number[], offset: Point): number[] => {
  const sources = new Set(ids.map((id) => document.argument(id, 'to copy')));
  document.requireTransaction();
  for (const { id, className, isType, view } of sources) {
    if (isType || view)
      throw new RevitError('InvalidOperation', `Element ${id} cannot be copied. Duplicate it instead.`);
    if (className === 'Room') throw new NotSimulated('Copying a room');
    if (className === 'Level') continue;
    for (const hosted of document.dependentsOf(id)) if (!hosted.ownerViewId) sources.add(hosted);
  }
  const newIds = new Map([...sources].map(({ id }) => [id, document.elements.newId()]));
  const copies = [...sources].map((source) => duplicate(document, source, newIds));
  const made = new Set(newIds.values());
  const cutting = copies.filter(({ hostId = -1 }) => !made.has(hostId)).map(({ id }) => id);
  withOpenings(document, cutting, () => {
    for (const copy of copies) {
      if (/^(Level|Grid)$/.test(copy.className)) nameDatum(document, copy);
      document.add(copy);
    }
  });
  moveElements(document, [...made], offset);
  return [...made];
};

/** The same element under a new id, drawn with the original's geometry. */
export const duplicate = (document: Document, source: ModelElement, newIds: Map<number, number>): ModelElement => {
  const id = newIds.get(source.id) ?? document.elements.newId();
  const follow = (other: number | undefined): number | undefined => newIds.get(other ?? -1) ?? other;
  const values = source.values.map((_, slot) => document.value(source, slot));
  const copy: ModelElement = {
    ...copyElement(source),
    ...{ id, uniqueId: uniqueIdFor(id), values, location: locationOf(document, source) },
    ...{ hostId: follow(source.hostId), ownerViewId: follow(source.ownerViewId), subjectId: follow(source.subjectId) },
    ...{ ifc: undefined, pinned: undefined, isInvented: undefined, hasMoved: true },
    measured: values.flatMap((value, slot) =>
      value !== source.values[slot] || source.measured?.includes(slot) ? slot : [],
    ),
    ...(source.ifc && { lenderId: source.lenderId ?? source.id, shape: source.shape ?? 'borrowed' }),
  };
  writeBuiltIns(copy, { ALL_MODEL_MARK: null, IFC_GUID: null });
  return copy;
};
