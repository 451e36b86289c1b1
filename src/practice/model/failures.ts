// The few of Revit's checks that need no geometry kernel. Scripts match on the words, so they follow Revit's.

import { dot, subtract } from '../ifc/vectors.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, readNumber } from './element.ts';
import { directionOf, distance, lineOf, type Segment, turn } from './geometry.ts';
import type { Indexer, Journal } from './store.ts';

export type ModelFailure = { severity: 'Warning' | 'Error'; description: string; element_ids: number[] };

const TOLERANCE_FT = 0.01;

/** What a transaction's commit raises. Faults that its elements had before are not raised again. */
export const failuresOf = (document: Document, journal: Journal): ModelFailure[] => {
  const changed = [...journal.keys()].flatMap((id) => document.elements.get(id) ?? []);
  const relabelled = changed.filter((element) => {
    const before = journal.get(element.id);
    return !before || labelOf(before)[0] !== labelOf(element)[0];
  });
  const moved = changed.filter(({ id, location }) => journal.get(id)?.location !== location);
  return [
    ...duplicateLabels(document, relabelled),
    ...moved.flatMap((wall) => overlap(document, wall, journal)),
    ...changed.flatMap((element) => {
      const before = journal.get(element.id);
      const description = brokenBy(element, document.elements.get(element.hostId));
      const hostBefore = journal.get(element.hostId ?? -1) ?? document.elements.get(element.hostId);
      if (!description || (before && brokenBy(before, hostBefore))) return [];
      return { severity: 'Error' as const, description, element_ids: [element.id] };
    }),
  ];
};

/** `Document.GetWarnings`. */
export const standingWarnings = (document: Document): ModelFailure[] =>
  duplicateLabels(document, document.elements.all());

const labelParameter = ({ isType, className }: ModelElement): [builtIn: string, name: string] => {
  if (className === 'Room') return ['ROOM_NUMBER', 'Number'];
  return isType ? ['ALL_MODEL_TYPE_MARK', 'Type Mark'] : ['ALL_MODEL_MARK', 'Mark'];
};

const labelOf: Indexer = (element) => {
  const [builtIn] = labelParameter(element);
  const label = readBuiltIn(element, builtIn);
  return label ? [`${element.category} ${builtIn} ${label}`] : [];
};

const duplicateLabels = (document: Document, elements: ModelElement[]): ModelFailure[] =>
  [...new Set(elements.flatMap(labelOf))].flatMap((label) => {
    const [first, ...others] = document.elements.find(labelOf, label ?? '');
    if (!first || others.length === 0) return [];
    const description = `Elements have duplicate "${labelParameter(first)[1]}" values.`;
    return { severity: 'Warning', description, element_ids: [first, ...others].map(({ id }) => id) };
  });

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
    ? [{ severity: 'Warning', description: 'Highlighted walls overlap.', element_ids: [rival.id, wall.id] }]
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
  if (!line || !location || !('point' in location)) return undefined;
  const along = dot(subtract(location.point, line.start), directionOf(line));
  const isInWall = along > -TOLERANCE_FT && along < distance(line.start, line.end) + TOLERANCE_FT;
  return isInWall ? undefined : `Instance(s) of ${element.name} not cutting anything.`;
};
