import path from 'node:path';
import { titleOf } from '../../pipe/documents.ts';
import type { Entry } from '../../requests/entry.ts';
import { kindWord, verdictOf } from '../../requests/verdict.ts';
import type { Column } from '../components/table.tsx';
import { durationOf, shortTime } from '../text/times.ts';
import { joined, muted, toned, type Words } from '../text/words.ts';
import { widthOf } from '../text/wrap.ts';
import { isBatch, isOpened } from './batches.ts';
import { issueCount } from './tabs.tsx';

/** The values that some runs have for a column. `models` names each path. */
type Variety = { clients: Set<string>; revits: Set<string>; models: Map<string, string> };
type Sized = Column<Entry> & { width: number };

const MARKS = { good: '✓', plain: '·', wait: '○', person: '●', bad: '×', alarm: '!' };
const COUNTS = [
  { sign: '+', word: 'added', tone: 'good', of: ({ digest }: Entry): number => digest?.added ?? 0 },
  { sign: '~', word: 'modified', tone: 'accent', of: ({ digest }: Entry): number => digest?.modified ?? 0 },
  { sign: '-', word: 'deleted', tone: 'bad', of: ({ digest }: Entry): number => digest?.deleted ?? 0 },
  { sign: '!', word: 'issues', tone: 'warning', of: issueCount },
] as const;
const STATUS: Sized = { title: 'STATUS', width: 13, cell: (entry) => statusOf(entry) };
const ROOM_FOR_TITLE = 28;

const varieties = new WeakMap<Entry[], Variety>();

/** As many columns as leave the title its room, those that tell runs apart first. Several models are always named. */
export const runColumns = (entries: Entry[], width: number): (Column<Entry> | false)[] => {
  const { clients, revits, models } = varietyOf(entries);
  const sized = (title: string, values: Iterable<string>, most: number, text: (entry: Entry) => string): Sized => ({
    title,
    width: Math.min(
      most,
      [...values].reduce((widest, value) => Math.max(widest, widthOf(value)), title.length),
    ),
    cell: (entry) => muted(text(entry)),
  });
  const time = sized('TIME', ['00:00:00'], 8, ({ at }) => shortTime(at));
  const kind: Sized = { title: 'KIND', width: 7, cell: kindOf };
  const model = sized(
    'MODEL',
    models.values(),
    Math.max(10, Math.floor(width / 5)),
    (entry) => models.get(pathOf(entry)) ?? '',
  );
  const client = sized('ASKED BY', clients, 14, (entry) => entry.client);
  const revit = sized('REVIT', revits, 8, revitOf);
  const took = { ...sized('TOOK', ['00.0s'], 6, tookOf), isRightAligned: true };
  const shown = new Set(new Set(models.values()).size > 1 ? [model] : []);
  const wanted = [
    time,
    kind,
    revits.size > 1 && revit,
    clients.size > 1 && client,
    models.size > 0 && model,
    client,
    took,
  ];
  for (const column of wanted) {
    const taken = [STATUS, ...shown].reduce((sum, { width: cells }) => sum + cells + 1, 0);
    if (column && taken + column.width + 1 + ROOM_FOR_TITLE <= width) shown.add(column);
  }
  const [first, ...others] = [time, client, kind, revit, model].map((column) => shown.has(column) && column);
  const last: Column<Entry>[] = [
    { title: 'TITLE', cell: titleWords },
    { title: 'CHANGES', width: 'fit', cell: countsOf },
  ];
  return [first ?? false, STATUS, ...others, ...last, shown.has(took) && took];
};

export const countsLegend = (): Words =>
  joined(
    COUNTS.map(({ sign, word, tone }) => [toned(sign, tone), muted(` ${word}`)]),
    ' ',
  );

const varietyOf = (entries: Entry[]): Variety => {
  const known = varieties.get(entries);
  if (known) return known;
  const titles = new Map(
    entries.flatMap((entry) => (entry.document ? [[pathOf(entry), titleOf(entry.document)]] : [])),
  );
  const files = new Map<string, number>();
  for (const [file, title] of titles) if (file !== title) files.set(title, (files.get(title) ?? 0) + 1);
  // Two models of one name are told apart by their folders.
  const models = new Map<string, string>();
  for (const [file, title] of titles) {
    const isTwin = file !== title && (files.get(title) ?? 0) > 1;
    models.set(file, isTwin ? `${path.win32.basename(path.win32.dirname(file))}/${title}` : title);
  }
  const variety = {
    models,
    clients: new Set(entries.map(({ client }) => client)),
    revits: new Set(entries.map(revitOf).filter(Boolean)),
  };
  varieties.set(entries, variety);
  return variety;
};

const pathOf = ({ document = '' }: Entry): string =>
  typeof document === 'string' ? document : document.path || document.title;

const revitOf = ({ practice, host }: Entry): string => (practice ? 'practice' : (host?.version ?? ''));

const tookOf = ({ at, endedAt }: Entry): string => (endedAt === undefined ? '' : durationOf(endedAt - at));

const kindOf = (entry: Entry): Words => toned(kindWord(entry), kindWord(entry) === 'change' ? 'keyword' : 'muted');

const statusOf = (entry: Entry): Words => {
  const { word, tone } = verdictOf(entry);
  return toned(`${MARKS[tone]} ${word}`, tone === 'plain' ? 'muted' : tone);
};

const titleWords = (entry: Entry): Words => {
  if (isBatch(entry)) return `${isOpened(entry) ? '▾' : '▸'} ${entry.title}`;
  return toned(`${entry.parentId ? '  ' : ''}${entry.title}`, kindWord(entry) === 'look-up' ? 'muted' : 'plain');
};

const countsOf = (entry: Entry): Words =>
  joined(
    COUNTS.map(({ sign, tone, of }) => of(entry) > 0 && toned(`${sign}${of(entry)}`, tone)),
    ' ',
  );
