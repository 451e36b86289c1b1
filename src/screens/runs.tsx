import type { ReactNode } from 'react';
import type { Entry } from '../requests/entry.ts';
import { isProblem, kindWord } from '../requests/verdict.ts';
import { reviewKeys } from './changes/review.tsx';
import { Facts, Section } from './components/document.tsx';
import { History } from './live/history.ts';
import { resultKeys } from './panels/result-panel.tsx';
import { requestIdOf, runActions } from './runs/actions.ts';
import { isBatch, toggleBatch, withOpenBatches } from './runs/batches.ts';
import { countsLegend, runColumns } from './runs/columns.ts';
import { runTabs } from './runs/tabs.tsx';
import { lookForClients, needsSetUp, setUp, welcome } from './runs/welcome.tsx';
import { Browser, type View } from './shell/browser.tsx';
import { state, update } from './shell/store.ts';
import { joined, muted, toned } from './text/words.ts';

const LEGEND_FROM_WIDTH = 64;

const shown = { onlyProblems: false, lookUps: false };

/** A search finds what is otherwise folded away. */
const isListed = (entry: Entry, isSearching: boolean): boolean => {
  if (shown.onlyProblems) return isProblem(entry);
  if (isSearching) return true;
  return !entry.parentId && (shown.lookUps || kindWord(entry) !== 'look-up' || isProblem(entry));
};

const history = new History(isListed);

const show = (change: Partial<typeof shown>): void => {
  Object.assign(shown, change);
  history.retest();
};

const isFirstStart = (): boolean => history.isEmpty && !shown.onlyProblems && !state.story;

const empty = (): ReactNode => {
  if (history.state() === 'reading') return 'Reading the history…';
  if (shown.onlyProblems) return 'No run has had a problem. ! shows them all.';
  return state.story ? 'Runs will appear here as the agent sends them.' : welcome();
};

const reveal = async (id: string): Promise<string> => {
  const entry = await (await import('../requests/lookup.ts')).findEntry(id);
  if (shown.onlyProblems && !isProblem(entry)) show({ onlyProblems: false });
  history.add(entry);
  return entry.id;
};

const legend = (): ReactNode => (
  <Section title="What the list says">
    <Facts
      facts={[
        ['read', 'A script that only looks at the model'],
        ['preview', 'A script that tries a change, which is then taken back'],
        ['change', 'A script whose change is kept or discarded'],
        ['look-up', 'A question that runs no script, such as which model is open'],
        ['+ ~ -', 'Elements added, modified and deleted'],
        ['!', 'Issues: dialogs, blocked operations, failures and warnings'],
      ]}
    />
  </Section>
);

const browser: Browser<Entry> = new Browser<Entry>({
  title: 'Runs',
  feed: history,
  enter: () => {
    history.start();
    return lookForClients(() => history.entries.length === 0 && !state.story);
  },
  items: () => withOpenBatches(history.entries),
  idOf: ({ id }) => id,
  nameOf: requestIdOf,
  columns: (width) => runColumns(history.entries, width),
  note: () =>
    joined([shown.onlyProblems && toned('problems only', 'warning'), shown.lookUps && muted('with look-ups')], ' '),
  caption: (width) => width >= LEGEND_FROM_WIDTH && countsLegend(),
  legend,
  tabs: runTabs(),
  panelKeys: [resultKeys(), reviewKeys()],
  cli: (entry) => `agent show ${requestIdOf(entry)}`,
  empty,
  reveal,
  actions: [
    {
      keys: ['space'],
      label: 'its models',
      help: 'Open a batch to its models, or close it',
      moves: true,
      when: isBatch,
      holdsSelection: true,
      run: ({ id }) => toggleBatch(id),
    },
    ...runActions(),
  ],
  keys: [
    {
      keys: ['s'],
      label: 'set up',
      help: 'Set up pyRevit and your coding agents after a question, while there are no runs',
      cli: 'setup',
      when: () => isFirstStart() && needsSetUp(),
      run: setUp,
    },
    {
      keys: ['d'],
      label: 'demo',
      help: 'Start the demo, while there are no runs',
      cli: 'demo',
      when: isFirstStart,
      run: () => update({ exit: 'demo' }),
    },
    {
      keys: ['e'],
      help: "Find the runs that changed an element, with its values over time. The filter takes an element's id too",
      cli: 'agent runs --element=ID',
      run: async () => (await import('./changes/element.tsx')).findElement(browser.filter.text),
    },
    {
      keys: ['!'],
      label: 'problems',
      help: 'Show only problems, or all runs',
      cli: 'agent runs --status=problems',
      moves: true,
      when: () => shown.onlyProblems || history.entries.length > 0,
      run: () => show({ onlyProblems: !shown.onlyProblems }),
    },
    {
      keys: ['.'],
      label: 'look-ups',
      help: 'Show look-ups too, or hide them',
      cli: 'agent runs --all',
      moves: true,
      run: () => show({ lookUps: !shown.lookUps }),
    },
  ],
});

export const view: View = browser;
