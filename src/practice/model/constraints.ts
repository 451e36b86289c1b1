// A wall with a Top Constraint takes its height from two levels and two offsets.

import { elevationOf } from './blank.ts';
import type { Document } from './document.ts';
import { type ModelElement, readNumber, writeBuiltIns } from './element.ts';
import { straightWall } from './geometry.ts';
import type { Indexer } from './store.ts';
import { reshapeWall } from './walls.ts';

export const topLevelOf = (document: Document, wall: ModelElement): ModelElement | undefined =>
  document.elements.get(readNumber(wall, 'WALL_HEIGHT_TYPE'));

export const wallsUpTo = (document: Document, levelId: number): ModelElement[] =>
  document.elements.find(byTopLevel, levelId);

/** Does nothing to anything but a constrained wall. */
export const fitToTopLevel = (document: Document, id: number): void => {
  const wall = document.elements.require(id);
  const topLevel = topLevelOf(document, wall);
  if (!topLevel) return;
  const base = elevationOf(document.elements.get(wall.levelId)) + (readNumber(wall, 'WALL_BASE_OFFSET') ?? 0);
  const height = elevationOf(topLevel) + (readNumber(wall, 'WALL_TOP_OFFSET') ?? 0) - base;
  if (Math.abs(height - (document.measure(wall, 'WALL_USER_HEIGHT_PARAM') ?? 0)) < 1e-6) return;
  if (straightWall(document, wall)) {
    reshapeWall(document, wall, (draft) => writeBuiltIns(draft, { WALL_USER_HEIGHT_PARAM: height }));
    return;
  }
  document.update(id, (draft) => {
    writeBuiltIns(draft, { WALL_USER_HEIGHT_PARAM: height, HOST_AREA_COMPUTED: null, HOST_VOLUME_COMPUTED: null });
    draft.shape = 'unknown';
  });
};

const byTopLevel: Indexer = (element) => [readNumber(element, 'WALL_HEIGHT_TYPE')];
