import { curveLength } from '../ifc/curves.ts';
import type { ParameterDefinition } from '../model/data.ts';
import { displayScale, displayValue } from '../model/display.ts';
import type { Document } from '../model/document.ts';
import { changeType, duplicateType, rename, validTypes, withDependents } from '../model/edits.ts';
import { categoryOf, type ModelElement, type Overrides, summarize } from '../model/element.ts';
import { NotSimulated, RevitError } from '../model/errors.ts';
import { compileFilter, type Filter } from '../model/filters.ts';
import { boundingBox, locationOf, type Segment } from '../model/geometry.ts';
import { materialQuantity } from '../model/materials.ts';
import { isReadOnly, isSometimesReadOnly, projectParameterId, setParameter } from '../model/parameters.ts';
import {
  changeVisibility,
  hasTemporaryMode,
  isDrawn,
  isHiddenIn,
  requireView,
  type Targets,
  type VisibilityAction,
} from '../model/views.ts';
import { setWallLine } from '../model/walls.ts';
import { idsOf } from './references.ts';

type ElementCall = (document: Document, element: ModelElement, ...rest: never[]) => unknown;

// In Revit these always have a point or a curve.
const LOCATED = /^(Wall|FamilyInstance|Grid|Duct|Pipe|CableTray|Conduit)$/;

/** What the Python face may ask about one element. */
export const elementCalls: Record<string, ElementCall> = {
  field: (_, element, name: keyof ModelElement) => element[name],
  summary: (_, element) => summarize(element),
  category: (_, element) => categoryOf(element),
  location: (document, element) => {
    const location = locationOf(document, element);
    if (location) return { ...location, length: 'start' in location ? curveLength(location) : 0 };
    if (!LOCATED.test(element.className)) return undefined;
    throw new NotSimulated(`The location of element ${element.id}, which the IFC file does not give,`);
  },
  roomBeside: (_, element, side: 'fromRoomId' | 'toRoomId') => {
    if (element.hostId === undefined || (element.ifc && !element.hasMoved)) return element[side];
    throw new NotSimulated('Finding the rooms beside a door or window that was placed or moved');
  },
  materialIds: (document, { materialIds = [] }) => [...new Set(materialIds)].filter((id) => document.elements.get(id)),
  materialQuantity,
  inserts: (document, { id }) =>
    idsOf(document.dependentsOf(id).filter(({ className }) => className === 'FamilyInstance')),
  ownedBy: (document, { id }, field: 'familyId' | 'hostId') =>
    idsOf(document.dependentsOf(id).filter((owned) => owned[field] === id)),
  planOf: (document, { id }) => document.dependentsOf(id).find(({ view }) => view)?.id,
  boundingBox,
  dependents: (document, { id }) => withDependents(document, [id]),
  validTypes: (document, element) => idsOf(validTypes(document, element)),
  passes: (document, element, filter: Filter) => compileFilter(document, filter)(element),
  rename,
  changeType,
  duplicateType,
  setLine: (document, element, line: Segment) => setWallLine(document, element, line),
  pin: (document, { id }, pinned: boolean) => document.update(id, (draft) => Object.assign(draft, { pinned })),

  layout: (_, { parameters }) =>
    parameters.map((definition) => ({
      ...definition,
      readOnly: isSometimesReadOnly(definition) ? null : definition.readOnly,
      id: definition.builtIn ? null : projectParameterId(definition.name),
    })),
  value: (document, element, slot: number) => document.value(element, slot),
  isReadOnly,
  displayValue,
  displayScale: (document, element, slot: number) => displayScale(document, element.parameters[slot]?.unit),
  set: (document, element, slot: number, storage: ParameterDefinition['storage'], value: string | number) =>
    setParameter(document, element, slot, storage, value),

  viewFacts: (document, { id }) => {
    const { view } = requireView(document, id);
    return { type: view.type, levelId: view.levelId ?? -1, isTemporary: hasTemporaryMode(view) };
  },
  isDrawn: (_, element) => isDrawn(element),
  isHidden: (_, { view }, target: number | string) => view?.hidden.has(target),
  isHiddenForNow: (document, { view }, id: number) =>
    view && isHiddenIn({ ...view, hidden: new Set() }, document.argument(id, 'id')),
  changeVisibility: (document, { id }, action: VisibilityAction, targets: Targets) =>
    document.update(id, ({ view }) => view && changeVisibility(view, action, targets)),
  overrides: (document, { view }, id: number) => view?.overrides.get(document.argument(id, 'elementId').id) ?? {},
  override: (document, { id }, target: number, overrides: Overrides) => {
    document.argument(target, 'elementId');
    document.update(id, ({ view }) => view?.overrides.set(target, overrides));
  },
  activate: (document, { id }) => {
    if (document.isModifiable)
      throw new RevitError('InvalidOperation', 'The active view cannot change in a transaction.');
    document.activeViewId = id;
  },
};
