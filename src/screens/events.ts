import type { Entry } from '../requests/entry.ts';
import { describeBlocked, describeDialog, describeFailure, errorLines } from '../requests/report.ts';
import { verdictOf } from '../requests/verdict.ts';
import { paragraph, stack } from './kit/blocks.ts';
import { fit, type Line, line, muted, span } from './kit/line.ts';
import type { Lines } from './kit/pager.ts';
import type { Style } from './kit/theme.ts';
import { shortTime } from './kit/times.ts';
import { History } from './live/history.ts';
import { requestIdOf } from './runs/actions.ts';
import { type RunRecord, recordOf } from './runs/record.ts';
import { errorBlock, issueBlocks, verdictBlock } from './runs/tabs.ts';
import { Browser, type View } from './shell/browser.ts';
import { goToRun } from './shell/navigation.ts';
import { redraw } from './shell/store.ts';

type Kind = { name: string; style: Style; isIn: (entry: Entry) => unknown; describe: (record: RunRecord) => string[] };
type RunEvent = { entry: Entry; kind: Kind; text?: string };

const describeError = ({ details, run }: RunRecord): string[] => errorLines(details, run).slice(0, 1);
const wasRefused = ({ outcome, failure }: Entry): boolean => outcome.startsWith('not_') && failure !== 'cancelled';

const KINDS: Kind[] = [
  {
    name: 'dialog',
    style: 'warning',
    isIn: ({ digest }) => digest?.dialogs,
    describe: ({ run }) => run.dialogs.map(describeDialog),
  },
  {
    name: 'blocked',
    style: 'bad',
    isIn: ({ digest }) => digest?.blocked,
    describe: ({ run }) => run.blocked.map(describeBlocked),
  },
  {
    name: 'failure',
    style: 'bad',
    isIn: ({ digest }) => digest?.failures,
    describe: ({ run }) => run.failures.map(describeFailure),
  },
  { name: 'warning', style: 'warning', isIn: ({ digest }) => digest?.warnings, describe: ({ run }) => run.warnings },
  { name: 'error', style: 'bad', isIn: ({ digest }) => digest?.errorType, describe: describeError },
  { name: 'refused', style: 'warning', isIn: wasRefused, describe: describeError },
  { name: 'unknown', style: 'alarm', isIn: ({ outcome }) => outcome === 'unknown', describe: describeError },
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

const row = (event: RunEvent, width: number): Line => {
  if (event.text === undefined) void describe(event);
  const { entry, kind, text } = event;
  return line(
    fit(muted(shortTime(entry.at)), 8),
    ' ',
    fit(span(kind.name, kind.style), 8),
    width >= 70 && line(fit(muted(entry.title), Math.floor(width / 4)), ' '),
    text,
  );
};

const load = async ({ entry }: RunEvent): Promise<Lines> => {
  const record = await recordOf(entry);
  return stack(verdictBlock(entry, record.details.verdict), ...issueBlocks(record.run), errorBlock(record, true));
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
  columns: (width) =>
    line(
      muted('TIME     KIND    '),
      width >= 70 && fit(muted('RUN'), Math.floor(width / 4) + 1),
      muted('WHAT HAPPENED'),
    ),
  row,
  tabs: [{ name: 'Event', load }],
  cli: ({ entry }) => `agent show ${requestIdOf(entry)}`,
  empty: () =>
    paragraph(
      history.state() === 'reading'
        ? 'Reading the history…'
        : 'No dialogs, blocked operations, failures or refusals so far.',
      'muted',
    ),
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
