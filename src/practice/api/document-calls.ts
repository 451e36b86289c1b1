import type { Guard } from '../guard/guard.ts';
import type { Point } from '../model/data.ts';
import type { Document, Scope } from '../model/document.ts';
import { createLevel, deleteElements } from '../model/edits.ts';
import { RevitError } from '../model/errors.ts';
import { standingWarnings } from '../model/failures.ts';
import { compileFilter, type Filter } from '../model/filters.ts';
import { moveElements, rotateElements } from '../model/placement.ts';
import type { Indexer } from '../model/store.ts';
import { commitInnermost, startScope } from '../model/transactions.ts';
import { createWall, defaultWallType, type NewWall } from '../model/walls.ts';
import { idsOf, referenceTo } from './references.ts';

type DocumentCall = (guard: Guard, document: Document, ...rest: never[]) => unknown;

const uniqueIdOf: Indexer = ({ uniqueId }) => [uniqueId];

/** What the Python face may ask about one document. */
export const documentCalls: Record<string, DocumentCall> = {
  facts: (_, document) => {
    const { title, data, isModifiable, isModified, isNotifying, activeViewId = -1 } = document;
    return { title, path: data.path, lengthUnit: data.lengthUnit, isModifiable, isModified, isNotifying, activeViewId };
  },
  element: (_, { elements }, id: number | string) => {
    const element = typeof id === 'number' ? elements.get(id) : elements.find(uniqueIdOf, id)[0];
    return element && referenceTo(element);
  },
  collect: (_, document, filter: Filter, wanted: 'elements' | 'ids' | 'first' | 'count') => {
    const found = document.elements.all().filter(compileFilter(document, filter));
    if (wanted === 'count') return found.length;
    return wanted === 'ids' ? idsOf(found) : (wanted === 'first' ? found.slice(0, 1) : found).map(referenceTo);
  },
  warnings: (_, document) => standingWarnings(document),
  defaultWallType: (_, document) => defaultWallType(document)?.id ?? -1,
  selection: (_, document) => document.selectedIds(),
  select: (_, document, ids: number[]) => {
    document.selection = [...new Set(ids)];
  },

  start: (_, document, kind: Scope['kind'], name: string) => startScope(document, kind, name).handle,
  isOpen: (_, { scopes }, handle: number) => scopes.some((scope) => scope.handle === handle),
  nameScope: (_, { scopes }, handle: number, name: string) => {
    for (const scope of scopes) if (scope.handle === handle) scope.name = name;
  },
  commit: (guard, document, handle: number) => guard.commit(document, handle),
  rollBack: (guard, document, handle: number) => guard.rollBack(document, handle),
  dispose: (guard, document, handle: number) => {
    // Unlike RollBack, disposing of a scope ends those inside it too.
    while ((document.scopes.at(-1)?.handle ?? 0) > handle) commitInnermost(document);
    return guard.rollBack(document, handle);
  },
  notifying: (_, document, isNotifying: boolean) => {
    document.isNotifying = isNotifying;
  },
  requireTransaction: (_, document) => document.requireTransaction(),

  createLevel: (_, document, elevation: number) => createLevel(document, elevation),
  createWall: (_, document, wall: NewWall) => createWall(document, wall),
  move: (_, document, ids: number[], offset: Point) => moveElements(document, ids, offset),
  rotate: (_, document, ids: number[], pivot: Point, angle: number) => rotateElements(document, ids, pivot, angle),
  delete: (_, document, ids: number[]) => deleteElements(document, ids),

  block: (guard, document, operation: string) =>
    guard.block(operation, /export|print/.test(operation) ? undefined : document),
  close: (guard, document, saves: boolean) => {
    if (guard.wasOpenAtStart(document)) guard.block('close', document);
    if (document.scopes.length > 0) {
      throw new RevitError('InvalidOperation', 'Close is not allowed while a transaction or a group is open.');
    }
    if (saves && guard.changedOthers.includes(document)) guard.block('save', document);
    guard.application.close(document);
  },
};
