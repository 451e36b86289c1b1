import type { Guard } from '../guard/guard.ts';
import type { Curve } from '../ifc/curves.ts';
import { newElement } from '../model/blank.ts';
import { copyElements } from '../model/copies.ts';
import type { Point, UnitKind } from '../model/data.ts';
import { createGrid, createLevel } from '../model/datums.ts';
import { displayMeasure } from '../model/display.ts';
import type { Document, Scope } from '../model/document.ts';
import { checkName, defaultType, deleteElements } from '../model/edits.ts';
import { assignType, type ModelElement } from '../model/element.ts';
import { RevitError } from '../model/errors.ts';
import { failuresOf, type ModelFailure, standingWarnings } from '../model/failures.ts';
import { compileFilter, type Filter } from '../model/filters.ts';
import { createSlab, type NewSlab } from '../model/floors.ts';
import { noteGaps } from '../model/gaps.ts';
import { createInstance, createMember, type NewInstance } from '../model/instances.ts';
import { mirrorElements } from '../model/mirrors.ts';
import { createView, type NewView } from '../model/new-views.ts';
import { moveElements, rotateElements } from '../model/placement.ts';
import { roomAt } from '../model/room-shapes.ts';
import { createRoom, fillLevelWithRooms, regenerateRooms } from '../model/rooms.ts';
import { schedulableFields } from '../model/schedules.ts';
import { freeSheetNumber } from '../model/sheets.ts';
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
    const passes = compileFilter(document, filter);
    const found = document.elements.all().filter((element) => element.className !== 'Workset' && passes(element));
    noteGaps(document, filter, wanted === 'first' ? found.slice(0, 1) : found, wanted !== 'first');
    if (wanted === 'count') return found.length;
    return wanted === 'ids' ? idsOf(found) : (wanted === 'first' ? found.slice(0, 1) : found).map(referenceTo);
  },
  ofClass: (_, document, className: string) => document.ofClass(className).map(referenceTo),
  worksetName: (_, document, id: number) => document.ofKind(id, 'Workset').name,
  readRoomSize: (guard, document, id: number) => {
    if (document.elements.get(id)?.ifc) guard.roomsMeasuredIn.add(document.key);
  },
  schedulableFields: (_, document, id: number) => schedulableFields(document, document.elements.require(id)),
  freeSheetNumber: (_, document) => freeSheetNumber(document),
  displayMeasure: (_, document, kind: UnitKind, value: number) => displayMeasure(document, kind, value),
  roomAt: (_, document, point: Point) => roomAt(document, point),
  warnings: (_, document) => standingWarnings(document),
  defaultType: (_, document, group: string) => defaultType(document, group)?.id,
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
  createGrid: (_, document, curve: Curve) => createGrid(document, curve),
  createSlab: (_, document, slab: NewSlab) => createSlab(document, slab),
  createRoom: (_, document, levelId: number | null, point: Point) => createRoom(document, levelId, point),
  createRooms: (_, document, levelId: number) => fillLevelWithRooms(document, levelId),
  createInstance: (_, document, instance: NewInstance) => createInstance(document, instance),
  createMember: (_, document, curve: Curve, typeId: number, levelId: number) =>
    createMember(document, curve, typeId, levelId),
  createView: (_, document, view: NewView) => createView(document, view),
  /** An element with no geometry of its own to work out, such as a tag or a view filter. */
  create: (_, document, className: string, category: string, fields: Partial<ModelElement>) => {
    const element = { ...newElement(document, className, category), ...fields };
    if (fields.typeId) assignType(element, document.argument(fields.typeId, 'typeId'));
    if (fields.name !== undefined) checkName(document, element, fields.name);
    return document.add(element);
  },
  regenerate: (_, document) => regenerateRooms(document, document.journal),
  mirror: (_, document, ids: number[], origin: Point, normal: Point) => mirrorElements(document, ids, origin, normal),
  copy: (_, document, ids: number[], offset: Point) => copyElements(document, ids, offset),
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
