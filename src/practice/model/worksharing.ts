// A local copy of a central model, as pyRevit's documentation describes it. Nobody else works in it.
import type { Document } from './document.ts';
import type { Journal } from './store.ts';

export type Detach = 'keepWorksets' | 'discardWorksets';

export const shareWork = (document: Document, detach: Detach | undefined): void => {
  if (detach !== 'discardWorksets') document.sharing = { isDetached: Boolean(detach), owned: new Set() };
};

/** Takes all that a transaction touched. True if any of it had to be borrowed from the central model. */
export const takeOwnership = ({ sharing }: Document, journal: Journal): boolean => {
  if (!sharing || sharing.isDetached) return false;
  const borrows = [...journal].some(([id, before]) => before && !sharing.owned.has(id));
  for (const id of journal.keys()) sharing.owned.add(id);
  return borrows;
};
