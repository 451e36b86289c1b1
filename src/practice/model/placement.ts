import { inEnglish } from '../ifc/languages.ts';
import { add, dot, scale, subtract } from '../ifc/vectors.ts';
import { assignLevel, elevationOf } from './blank.ts';
import { fitToTopLevel, topLevelOf, wallsUpTo } from './constraints.ts';
import type { Location, Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, readNumber, slotOf, writeBuiltIns, writeValue } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { directionOf, lineOf, turn } from './geometry.ts';

type Motion = { rotation: number; offset: Point };

// The parameters that measure a height above the element's level.
const HEIGHTS = [
  'WALL_BASE_OFFSET',
  'INSTANCE_SILL_HEIGHT_PARAM',
  'INSTANCE_HEAD_HEIGHT_PARAM',
  'FLOOR_HEIGHTABOVELEVEL_PARAM',
  'CEILING_HEIGHTABOVELEVEL_PARAM',
  'ROOF_LEVEL_OFFSET_PARAM',
  'INSTANCE_ELEVATION_PARAM',
];

/** Moves the elements and whatever they host. An element whose host stays can only slide along it. */
export const moveElements = (document: Document, ids: number[], offset: Point): void => {
  for (const element of movable(document, ids)) {
    if (element.className === 'Level') setElevation(document, element, elevationOf(element) + offset[2]);
    else carry(document, element, { rotation: 0, offset: alongHost(document, element, offset) });
  }
};

/** Turns them about the vertical through `pivot`. */
export const rotateElements = (document: Document, ids: number[], pivot: Point, rotation: number): void => {
  for (const element of movable(document, ids)) {
    if (element.hostId !== undefined || element.className === 'Level') {
      throw new NotSimulated('Rotating a level, or a hosted element without its host,');
    }
    carry(document, element, { rotation, offset: subtract(pivot, turn(pivot, rotation)) });
  }
};

/** Whatever stands on the level goes with it, and so do the tops of walls that reach up to it. */
export const setElevation = (document: Document, level: ModelElement, elevation: number): void => {
  const rise = elevation - elevationOf(level);
  document.update(level.id, (draft) => writeBuiltIns(draft, { LEVEL_ELEV: elevation }));
  if (rise === 0) return;
  const standing = document.dependentsOf(level.id).filter(({ view }) => !view);
  for (const { id } of standing) document.update(id, (draft) => place(draft, { rotation: 0, offset: [0, 0, rise] }));
  for (const { id } of [...standing, ...wallsUpTo(document, level.id)]) fitToTopLevel(document, id);
};

/** Moves it to the same height above another level, with all that it hosts. */
export const setLevel = (document: Document, element: ModelElement, level: ModelElement): void => {
  if (element.hostId !== undefined || /Columns$/.test(element.category)) {
    throw new NotSimulated('Changing the level of a column or a hosted element');
  }
  const rise = elevationOf(level) - elevationOf(document.elements.get(element.levelId));
  for (const { id } of [element, ...document.dependentsOf(element.id).filter(({ ownerViewId }) => !ownerViewId)]) {
    document.update(id, (draft) => {
      place(draft, { rotation: 0, offset: [0, 0, rise] });
      assignLevel(draft, level.id);
    });
  }
  fitToTopLevel(document, element.id);
};

/** An offset from a host is a height only where the host is the element's level, or a floor. */
export const heightsOf = ({ hostId, hostName = '' }: ModelElement): string[] => {
  const isStanding = hostId === undefined && /^(Level|Floor|None|)$/.test(inEnglish(hostName.split(':')[0] ?? ''));
  return isStanding ? [...HEIGHTS, 'INSTANCE_FREE_HOST_OFFSET_PARAM'] : HEIGHTS;
};

/** Changes the element's height above its level, and not that of what it hosts. */
export const lift = (element: ModelElement, rise: number): void => {
  const { location } = element;
  place(element, { rotation: 0, offset: [0, 0, rise] });
  // A wall's location line stays on its level.
  if (element.className === 'Wall') element.location = location;
  for (const builtIn of heightsOf(element)) {
    const [height, slot = -1] = [readNumber(element, builtIn), slotOf(element, builtIn)];
    if (height !== undefined) writeValue(element, slot, height + rise, element.measured?.includes(slot));
  }
};

/** Leaves out those that will be carried by their host. */
const movable = (document: Document, ids: number[]): ModelElement[] => {
  const named = new Set(ids);
  const elements = [...named].map((id) => document.argument(id, 'to move'));
  document.requireTransaction();
  for (const { id, settings, isType, view, className } of elements) {
    if (settings?.Pinned) throw new RevitError('InvalidOperation', `Element ${id} is pinned, so it cannot be moved.`);
    if (isType || view) throw new RevitError('InvalidOperation', `Element ${id} has no position to change.`);
    if (className === 'Room') throw new NotSimulated('Moving a room');
  }
  const carried = new Set(
    elements.flatMap(({ id, className }) => (className === 'Level' ? [] : document.dependentsOf(id))),
  );
  return elements.filter((element) => !carried.has(element));
};

const alongHost = (document: Document, element: ModelElement, offset: Point): Point => {
  if (element.hostId === undefined || element.ownerViewId) return offset;
  const line = lineOf(document.elements.get(element.hostId));
  if (!line) throw new NotSimulated('Moving an element whose host is not a straight wall');
  const along = directionOf(line);
  return add(scale(along, dot(offset, along)), [0, 0, offset[2]]);
};

const carry = (document: Document, element: ModelElement, { rotation, offset }: Motion): void => {
  document.update(element.id, (draft) => {
    place(draft, { rotation, offset: [offset[0], offset[1], 0] });
    if (rotation !== 0 || offset[0] !== 0 || offset[1] !== 0) draft.hasMoved = true;
    if (offset[2] === 0 || draft.ownerViewId) return;
    lift(draft, offset[2]);
    if (topLevelOf(document, draft)) {
      writeBuiltIns(draft, { WALL_TOP_OFFSET: (readNumber(draft, 'WALL_TOP_OFFSET') ?? 0) + offset[2] });
    }
  });
  for (const hosted of document.dependentsOf(element.id)) carry(document, hosted, { rotation, offset });
};

const place = (element: ModelElement, { rotation, offset }: Motion): void => {
  const moved = (point: Point): Point => add(turn(point, rotation), offset);
  const relocate = (location: Location): Location =>
    'point' in location
      ? { point: moved(location.point), rotation: wholeTurn(location.rotation + rotation) }
      : { start: moved(location.start), end: moved(location.end), mid: location.mid && moved(location.mid) };
  element.pose = {
    rotation: (element.pose?.rotation ?? 0) + rotation,
    offset: moved(element.pose?.offset ?? [0, 0, 0]),
  };
  element.location &&= relocate(element.location);
};

const wholeTurn = (angle: number): number => angle - 2 * Math.PI * Math.floor(angle / (2 * Math.PI));
