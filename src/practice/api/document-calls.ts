import type { Guard } from '../guard/guard.ts';
import type { Point, UnitKind } from '../model/data.ts';
import { createGrid, createLevel, createRoom } from '../model/datums.ts';
import { displayMeasure } from '../model/display.ts';
import type { Document, Scope } from '../model/document.ts';
import { defaultType, deleteElements } from '../model/edits.ts';
import { RevitError } from '../model/errors.ts';
import { failuresOf, type ModelFailure, standingWarnings } from '../model/failures.ts';
import { compileFilter, type Filter } from '../model/filters.ts';
import { createFloor } from '../model/floors.ts';
import type { Segment } from '../model/geometry.ts';
import { createInstance, type NewInstance } from '../model/instances.ts';
import { moveElements, rotateElements } from '../model/placement.ts';
import { roomAt } from '../model/rooms.ts';
import { canPlaceView, createSheet, createView, createViewport } from '../model/sheets.ts';
import type { Indexer } from '../model/store.ts';
import { commitInnermost, scopeToEnd, startScope } from '../model/transactions.ts';
import { activeView } from '../model/views.ts';
import { createWall, type NewWall } from '../model/walls.ts';
import { idsOf, referenceTo } from './references.ts';

type DocumentCall = (guard: Guard, document: Document, ...rest: never[]) => unknown;

const uniqueIdOf: Indexer = ({ uniqueId }) => [uniqueId];

/** What the Python face may ask about one document. */
export const documentCalls: Record<string, DocumentCall> = {
  facts: (_, document) => {
    const { title, data, isModifiable, isModified, isNotifying } = document;
    const activeViewId = document.activeViewId === undefined ? -1 : activeView(document).id;
    return { title, path: data.path, lengthUnit: data.lengthUnit, isModifiable, isModified, isNotifying, activeViewId };
  },
  sharing: (_, { sharing }) => sharing && { isDetached: sharing.isDetached },
  isOwned: (_, { sharing }, id: number) => sharing?.isDetached || sharing?.owned.has(id),
  borrow: (guard, document, ids: number[]) => guard.borrow(document, ids),
  element: (_, { elements }, id: number | string) => {
    const element = typeof id === 'number' ? elements.get(id) : elements.find(uniqueIdOf, id)[0];
    return element && referenceTo(element);
  },
  collect: (_, document, filter: Filter, wanted: 'elements' | 'ids' | 'first' | 'count') => {
    const found = document.elements.all().filter(compileFilter(document, filter));
    if (wanted === 'count') return found.length;
    return wanted === 'ids' ? idsOf(found) : (wanted === 'first' ? found.slice(0, 1) : found).map(referenceTo);
  },
  displayMeasure: (_, document, kind: UnitKind, value: number) => displayMeasure(document, kind, value),
  roomAt: (_, document, point: Point) => roomAt(document, point),
  warnings: (_, document) => standingWarnings(document),
  defaultType: (_, document, className: string) => defaultType(document, className)?.id,
  selection: (_, document) => document.selectedIds(),
  select: (_, document, ids: number[]) => {
    document.selection = [...new Set(ids)];
  },

  start: (_, document, kind: Scope['kind'], name: string) => startScope(document, kind, name).handle,
  isOpen: (_, { scopes }, handle: number) => scopes.some((scope) => scope.handle === handle),
  nameScope: (_, { scopes }, handle: number, name: string) => {
    for (const scope of scopes) if (scope.handle === handle) scope.name = name;
  },
  failures: (_, document, handle: number) => failuresOf(document, scopeToEnd(document, handle).journal),
  commit: (guard, document, handle: number, preprocessed?: ModelFailure[]) =>
    guard.commit(document, handle, preprocessed),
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
  createGrid: (_, document, line: Segment) => createGrid(document, line),
  createFloor: (_, document, corners: Point[], typeId: number, levelId: number) =>
    createFloor(document, corners, typeId, levelId),
  createRoom: (_, document, levelId: number, point: Point) => createRoom(document, levelId, point),
  createInstance: (_, document, instance: NewInstance) => createInstance(document, instance),
  createView: (_, document, typeId: number, levelId: number | null) => createView(document, typeId, levelId),
  createSheet: (_, document) => createSheet(document),
  canPlaceView: (_, document, sheetId: number, viewId: number) => canPlaceView(document, sheetId, viewId),
  createViewport: (_, document, sheetId: number, viewId: number, centre: Point) =>
    createViewport(document, sheetId, viewId, centre),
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
