import { curveLength } from '../ifc/curves.ts';
import type { ParameterDefinition } from '../model/data.ts';
import { displayScale, displayValue } from '../model/display.ts';
import type { Document } from '../model/document.ts';
import { changeType, duplicateType, rename, validTypes, withDependents } from '../model/edits.ts';
import { categoryName, categoryOf, type ModelElement, parameterId, summarize } from '../model/element.ts';
import { NotSimulated } from '../model/errors.ts';
import { compileFilter, type Filter } from '../model/filters.ts';
import { boundingBox, hasKnownShape, locationOf, type Segment } from '../model/geometry.ts';
import { hostOf, isFlipped, orientationOf, roomBeside } from '../model/hosting.ts';
import { materialQuantity } from '../model/materials.ts';
import type { NoteKind } from '../model/notes.ts';
import { isReadOnly, isSometimesReadOnly, setParameter } from '../model/parameters.ts';
import { boundaryOf } from '../model/room-shapes.ts';
import { paperBox } from '../model/sheets.ts';
import { setLayers } from '../model/structures.ts';
import { readValue } from '../model/values.ts';
import { isDrawn } from '../model/views.ts';
import { setWallLine } from '../model/walls.ts';
import { worksetOf } from '../model/worksharing.ts';
import { drawingCalls } from './drawing-calls.ts';
import { idsOf } from './references.ts';

type ElementCall = (document: Document, element: ModelElement, ...rest: never[]) => unknown;

// In Revit these always have a point or a curve.
const LOCATED = /^(Wall|FamilyInstance|Grid|Duct|Pipe|CableTray|Conduit)$/;

/** Only then is there a Revit element, about which the file may be silent. */
const isFromRevit = (document: Document, element: ModelElement): boolean =>
  document.data.isFromRevit && document.isLoaded(element);

/** What the Python face may ask about one element. */
export const elementCalls: Record<string, ElementCall> = {
  ...drawingCalls,
  field: (_, element, name: keyof ModelElement) => element[name],
  summary: (_, element) => summarize(element),
  category: (document, element) => {
    if (element.isCategoryGuessed) document.notes.add('guessed', categoryName(element) ?? '');
    return categoryOf(element);
  },
  /** `unknown` names a setting that the file would not tell, so that its default gets a note. */
  setting: (document, element, name: string, unknown?: string) => {
    const value = element.settings?.[name];
    if (value === undefined && unknown && isFromRevit(document, element)) document.notes.add('missing', unknown);
    return value;
  },
  setSetting: (document, { id }, name: string, value: unknown) =>
    document.update(id, (draft) => Object.assign(draft, { settings: { ...draft.settings, [name]: value } })),
  note: (document, element, kind: NoteKind, subject: string) => {
    if (isFromRevit(document, element)) document.notes.add(kind, subject);
  },
  lacks: (document, element, name: string) => {
    if (document.data.lacksRevitProperties && document.isLoaded(element))
      document.notes.add('missing', `any parameter "${name}"`);
  },
  location: (document, element) => {
    const location = locationOf(document, element);
    if (!location && LOCATED.test(element.className)) {
      throw new NotSimulated(`The location of element ${element.id}, which the IFC file does not give,`);
    }
    const isRoom = element.className === 'Room' && element.ifc;
    if (isRoom && document.data.isFromRevit) document.notes.add('partial', 'rooms that are not placed or not enclosed');
    if (location && (isRoom || element.isLocationMeasured || (element.ifc && !element.location))) {
      document.notes.add('measured', `Location of ${categoryName(element)}`);
    }
    return location && { ...location, length: 'start' in location ? curveLength(location) : 0 };
  },
  host: hostOf,
  roomBeside,
  isFlipped,
  orientation: orientationOf,
  flipWall: (document, wall) => {
    const flipped = !isFlipped(document, wall);
    document.update(wall.id, (draft) => Object.assign(draft, { isFlipped: flipped }));
  },
  forgetShape: (document, { id }, cause: string) => {
    document.update(id, (draft) => Object.assign(draft, { shape: 'unknown' }));
    document.notes.add('skipped', cause);
  },
  boundary: boundaryOf,
  materialIds: (document, element) => {
    const { materialIds, ifc } = element;
    if (ifc && !materialIds) document.notes.add('missing', `materials of ${categoryName(element)}`);
    return [...new Set(materialIds)].filter((id) => document.elements.get(id));
  },
  materialQuantity,
  volume: (document, element) => {
    const isAsLoaded = element.ifc && !element.shape && hasKnownShape(document, element);
    const volume =
      document.measure(element, 'HOST_VOLUME_COMPUTED') ??
      (isAsLoaded && document.shapes.measure(element.id, 'HOST_VOLUME_COMPUTED'));
    if (!volume) throw new NotSimulated(`The solids of element ${element.id}, which the IFC file does not give,`);
    document.notes.add('measured', 'Solid.Volume');
    return volume;
  },
  setLayers,
  inserts: (document, { id }) =>
    idsOf(document.dependentsOf(id).filter(({ category }) => /^OST_(Doors|Windows)$/.test(category))),
  parts: (document, { id }, category: string) =>
    idsOf(document.dependentsOf(id).filter((part) => part.category === category)),
  ownedBy: (document, { id }, field: 'familyId' | 'ownerViewId', className?: string) =>
    idsOf(
      document
        .dependentsOf(id)
        .filter((owned) => owned[field] === id && owned.className === (className ?? owned.className)),
    ),
  planOf: (document, { id }) => document.dependentsOf(id).find(({ view }) => view)?.id,
  boundingBox: (document, element) => {
    if (element.ownerViewId === undefined) return boundingBox(document, element);
    if (/^OST_(TitleBlocks|Viewports)$/.test(element.category)) return paperBox(document, element);
    throw new NotSimulated(`The bounding box of a ${element.className}`);
  },
  dependents: (document, { id }) => withDependents(document, [id]),
  validTypes: (document, element) => idsOf(validTypes(document, element)),
  passes: (document, element, filter: Filter) => compileFilter(document, filter)(element),
  isDrawn: (_, element) => isDrawn(element),
  workset: worksetOf,
  rename,
  changeType,
  duplicateType,
  setLine: (document, element, line: Segment) => setWallLine(document, element, line),

  layout: (_, { parameters }) =>
    parameters.map((definition) => ({
      ...definition,
      readOnly: isSometimesReadOnly(definition) ? null : definition.readOnly,
      id: parameterId(definition),
    })),
  value: readValue,
  isReadOnly,
  displayValue,
  displayScale: (document, element, slot: number) => displayScale(document, element.parameters[slot]?.unit),
  set: (document, element, slot: number, storage: ParameterDefinition['storage'], value: string | number) =>
    setParameter(document, element, slot, storage, value),
};
