import type { ReactNode } from 'react';
import { describeFailure } from '../records/run-response.ts';
import type { Entry } from '../requests/entry.ts';
import { describeBlocked, describeDialog, errorLines } from '../requests/report.ts';
import { verdictOf } from '../requests/verdict.ts';
import { Stack } from './components/document.tsx';
import { History } from './live/history.ts';
import { requestIdOf } from './runs/actions.ts';
import { ErrorAndHint, Issues, Verdict } from './runs/outcome.tsx';
import { type RunRecord, recordOf } from './runs/record.ts';
import { Browser, type View } from './shell/browser.tsx';
import { goToRun } from './shell/navigation.ts';
import { redraw } from './shell/store.ts';
import type { Tone } from './text/theme.ts';
import { shortTime } from './text/times.ts';
import { muted, toned, type Words } from './text/words.ts';

type Kind = { name: string; tone: Tone; isIn: (entry: Entry) => unknown; describe: (record: RunRecord) => string[] };
type RunEvent = { entry: Entry; kind: Kind; text?: string };

const describeError = ({ details, run }: RunRecord): string[] => errorLines(details, run).slice(0, 1);
const wasRefused = ({ outcome, failure }: Entry): boolean => outcome.startsWith('not_') && failure !== 'cancelled';

const KINDS: Kind[] = [
  {
    name: 'dialog',
    tone: 'warning',
    isIn: ({ digest }) => digest?.dialogs,
    describe: ({ run }) => run.dialogs.map(describeDialog),
  },
  {
    name: 'blocked',
    tone: 'bad',
    isIn: ({ digest }) => digest?.blocked,
    describe: ({ run }) => run.blocked.map(describeBlocked),
  },
  {
    name: 'failure',
    tone: 'bad',
    isIn: ({ digest }) => digest?.failures,
    describe: ({ run }) => run.failures.map(describeFailure),
  },
  { name: 'warning', tone: 'warning', isIn: ({ digest }) => digest?.warnings, describe: ({ run }) => run.warnings },
  {
    name: 'error',
    tone: 'bad',
    isIn: ({ digest, failure }) => digest && (digest.errorType ?? failure),
    describe: describeError,
  },
  { name: 'refused', tone: 'warning', isIn: wasRefused, describe: describeError },
  { name: 'unknown', tone: 'alarm', isIn: ({ outcome }) => outcome === 'unknown', describe: describeError },
];

const history = new History((entry) => KINDS.some(({ isIn }) => isIn(entry)));
const byEntry = new WeakMap<Entry, RunEvent[]>();
let listed: { entries?: Entry[]; events: RunEvent[] } = { events: [] };

const eventsOf = (entry: Entry): RunEvent[] => {
  const events = byEntry.get(entry) ?? KINDS.filter(({ isIn }) => isIn(entry)).map((kind) => ({ entry, kind }));
  byEntry.set(entry, events);
  return events;
};

const items = (): RunEvent[] => {
  const { entries } = history;
  if (listed.entries !== entries) listed = { entries, events: entries.flatMap(eventsOf) };
  return listed.events;
};

/** History keeps only counts, so the words are read from the record when the row first comes into view. */
const describe = async (event: RunEvent): Promise<void> => {
  event.text = '';
  const found = await recordOf(event.entry).then(event.kind.describe, () => []);
  event.text = found.join('; ').slice(0, 300) || verdictOf(event.entry).sentence;
  redraw();
};

const whatHappened = (event: RunEvent): Words => {
  if (event.text === undefined) void describe(event);
  return event.text;
};

const load = async ({ entry }: RunEvent): Promise<ReactNode> => {
  const record = await recordOf(entry);
  return (
    <Stack>
      <Verdict entry={entry} sentence={record.details.verdict} />
      <Issues run={record.run} />
      <ErrorAndHint record={record} withTraceback />
    </Stack>
  );
};

export const view: View = new Browser<RunEvent>({
  title: 'Events',
  feed: {
    search: (words) => history.search(words),
    reach: (how) => history.reach(how),
    hold: (id) => history.hold(id?.split(' ')[0]),
    arrivals: () => history.arrivals(),
    state: () => history.state(),
  },
  enter: () => history.start(),
  items,
  idOf: ({ entry, kind }) => `${entry.id} ${kind.name}`,
  nameOf: ({ entry }) => requestIdOf(entry),
  columns: (width) => [
    { title: 'TIME', width: 8, cell: ({ entry }) => muted(shortTime(entry.at)) },
    { title: 'KIND', width: 7, cell: ({ kind }) => toned(kind.name, kind.tone) },
    width >= 70 && { title: 'RUN', width: Math.floor(width / 4), cell: ({ entry }) => muted(entry.title) },
    { title: 'WHAT HAPPENED', cell: whatHappened },
  ],
  tabs: [{ name: 'Event', load }],
  cli: ({ entry }) => `agent show ${requestIdOf(entry)}`,
  empty: () =>
    history.state() === 'reading'
      ? 'Reading the history…'
      : 'No dialogs, blocked operations, failures or refusals so far.',
  actions: [
    {
      keys: ['enter'],
      label: 'go to its run',
      help: "Go to the event's run",
      cli: 'agent show <id>',
      moves: true,
      run: ({ entry }) => goToRun(entry.id, 'Issues'),
    },
  ],
});
