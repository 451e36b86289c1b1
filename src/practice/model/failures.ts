// The few of Revit's checks that need no geometry kernel. Scripts match on the words, so they follow Revit's.

import { dot, subtract } from '../ifc/vectors.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, readNumber } from './element.ts';
import { directionOf, distance, lineOf, type Segment, turn } from './geometry.ts';
import type { Indexer, Journal } from './store.ts';

/** `definition` is its name in `BuiltInFailures`. */
export type ModelFailure = {
  definition: string;
  severity: 'Warning' | 'Error';
  description: string;
  element_ids: number[];
};

const TOLERANCE_FT = 0.01;

/** What a transaction's commit raises. Faults that its elements had before are not raised again. */
export const failuresOf = (document: Document, journal: Journal): ModelFailure[] => {
  const failures: ModelFailure[] = [];
  const relabelled: ModelElement[] = [];
  for (const [id, before] of journal) {
    const element = document.elements.get(id);
    if (!element) continue;
    if (!before || labelOf(before) !== labelOf(element)) relabelled.push(element);
    if (element.trouble !== before?.trouble) failures.push(...roomWarning(element));
    if (before?.location === element.location && !element.shape) continue;
    if (before?.location !== element.location) failures.push(...overlap(document, element, journal));
    const host = document.elements.get(element.hostId);
    const description = brokenBy(element, host);
    const wasBroken = description && before && brokenBy(before, journal.get(element.hostId ?? -1) ?? host);
    if (description && !wasBroken)
      failures.push({ definition: 'Geometry', severity: 'Error', description, element_ids: [id] });
  }
  return [...duplicateLabels(document, relabelled), ...failures];
};

/** `Document.GetWarnings`. */
export const standingWarnings = (document: Document): ModelFailure[] => {
  const made: Journal = new Map(document.ofClass('Wall').flatMap((wall) => (wall.ifc ? [] : [[wall.id, undefined]])));
  return [
    ...duplicateLabels(document, document.elements.all()),
    ...[...made.keys()].flatMap((id) => overlap(document, document.elements.require(id), made)),
    ...document.ofClass('Room').flatMap(roomWarning),
  ];
};

const ROOM_WARNINGS = {
  RoomNotEnclosed: 'Room is not in a properly enclosed region',
  RoomsInSameRegion: 'Multiple Rooms are in the same enclosed region.',
};

const roomWarning = ({ id, trouble }: ModelElement): ModelFailure[] =>
  trouble ? [{ definition: trouble, severity: 'Warning', description: ROOM_WARNINGS[trouble], element_ids: [id] }] : [];

const labelParameter = ({ isType, className }: ModelElement): [builtIn: string, name: string] => {
  if (className === 'Room') return ['ROOM_NUMBER', 'Number'];
  return isType ? ['ALL_MODEL_TYPE_MARK', 'Type Mark'] : ['ALL_MODEL_MARK', 'Mark'];
};

const labelOf = (element: ModelElement): string | number | undefined =>
  readBuiltIn(element, labelParameter(element)[0]) || undefined;

const byLabel: Indexer = (element) => [labelOf(element)];

const duplicateLabels = (document: Document, elements: ModelElement[]): ModelFailure[] => {
  const failures: ModelFailure[] = [];
  const reported = new Set<number>();
  for (const element of elements) {
    const label = labelOf(element);
    if (label === undefined || reported.has(element.id)) continue;
    const twins = document.elements
      .find(byLabel, label)
      .filter(({ category, isType }) => category === element.category && isType === element.isType);
    if (twins.length < 2) continue;
    for (const { id } of twins) reported.add(id);
    const description = `Elements have duplicate "${labelParameter(element)[1]}" values.`;
    failures.push({
      definition: 'DuplicateValue',
      severity: 'Warning',
      description,
      element_ids: twins.map(({ id }) => id),
    });
  }
  return failures;
};

/** The same for all walls of a level that lie on one line. */
const wallLine: Indexer = (wall) => {
  const line = wall.className === 'Wall' ? lineOf(wall) : undefined;
  if (!line) return [];
  const [x, y] = directionOf(line);
  const milliradians = (Math.round(Math.atan2(y, x) * 1000) + 6284) % 3142;
  const across = dot(turn([0, 1, 0], Math.atan2(y, x)), line.start);
  return [`${wall.levelId} ${milliradians} ${Math.round(Math.abs(across) / TOLERANCE_FT)}`];
};

const overlap = (document: Document, wall: ModelElement, journal: Journal): ModelFailure[] => {
  const [[key], line] = [wallLine(wall), lineOf(wall)];
  if (key === undefined || !line) return [];
  const rival = document.elements.find(wallLine, key).find((other) => {
    const isReportedByOther =
      other.id >= wall.id && journal.has(other.id) && journal.get(other.id)?.location !== other.location;
    return !isReportedByOther && sharedLength(line, lineOf(other)) > TOLERANCE_FT;
  });
  return rival
    ? [
        {
          definition: 'WallsOverlap',
          severity: 'Warning',
          description: 'Highlighted walls overlap.',
          element_ids: [rival.id, wall.id],
        },
      ]
    : [];
};

const sharedLength = (line: Segment, other: Segment | undefined): number => {
  const along = directionOf(line);
  if (!other || Math.abs(dot(turn(along, Math.PI / 2), subtract(other.start, line.start))) > TOLERANCE_FT) return 0;
  const ends = [other.start, other.end].map((end) => dot(subtract(end, line.start), along));
  return Math.min(Math.max(...ends), distance(line.start, line.end)) - Math.max(Math.min(...ends), 0);
};

const brokenBy = (element: ModelElement, host: ModelElement | undefined): string | undefined => {
  if ((readNumber(element, 'WALL_USER_HEIGHT_PARAM') ?? 1) <= 0) {
    return 'The top of the Wall is lower than the base of the Wall.';
  }
  const [line, { location }] = [lineOf(host), element];
  if (!line || !/^OST_(Doors|Windows)$/.test(element.category) || !location || !('point' in location)) return undefined;
  const along = dot(subtract(location.point, line.start), directionOf(line));
  const isInWall = along > -TOLERANCE_FT && along < distance(line.start, line.end) + TOLERANCE_FT;
  return isInWall ? undefined : `Instance(s) of ${element.name} not cutting anything.`;
};
