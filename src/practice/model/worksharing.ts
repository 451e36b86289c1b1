// A local copy of a central model, as pyRevit's documentation describes it. Nobody else works in it.
import { blankElement } from './blank.ts';
import type { Document } from './document.ts';
import { type ModelElement, readNumber } from './element.ts';
import type { Journal } from './store.ts';

export type Detach = 'keepWorksets' | 'discardWorksets';

export const shareWork = (document: Document, detach: Detach | undefined): void => {
  if (detach === 'discardWorksets') return;
  document.sharing = { isDetached: Boolean(detach), owned: new Set() };
  const { elements, data } = document;
  for (const name of new Set([...USUAL_WORKSETS, ...data.elements.flatMap(({ workset }) => workset ?? [])])) {
    elements.add(new Map(), blankElement(elements.newId(), 'Workset', '', name));
  }
};

const USUAL_WORKSETS = ['Workset1', 'Shared Levels and Grids'];

/** The one that a script chose, or the export names, or else Revit's first. 0 when the model is not workshared. */
export const worksetOf = (document: Document, element: ModelElement): number => {
  const wanted = element.workset ?? USUAL_WORKSETS[Number(/^(Level|Grid)$/.test(element.className))];
  return (
    readNumber(element, 'ELEM_PARTITION_PARAM') ||
    (document.ofClass('Workset').find(({ name }) => name === wanted)?.id ?? 0)
  );
};

/** Takes all that a transaction touched. True if any of it had to be borrowed from the central model. */
export const takeOwnership = ({ sharing }: Document, journal: Journal): boolean => {
  if (!sharing || sharing.isDetached) return false;
  const borrows = [...journal].some(([id, before]) => before && !sharing.owned.has(id));
  for (const id of journal.keys()) sharing.owned.add(id);
  return borrows;
};
