import type { Entry } from '../requests/entry.ts';
import { isProblem } from '../requests/verdict.ts';
import { paragraph } from './kit/blocks.ts';
import { span } from './kit/line.ts';
import type { Lines } from './kit/pager.ts';
import { History } from './live/history.ts';
import { requestIdOf, runActions } from './runs/actions.ts';
import { runColumns, runRow } from './runs/row.ts';
import { runTabs } from './runs/tabs.ts';
import { lookForClients, welcome } from './runs/welcome.ts';
import { Browser, type View } from './shell/browser.ts';
import { state, update } from './shell/store.ts';

const history = new History(() => true);
let problemsOnly = false;

const showProblems = (only: boolean): void => {
  problemsOnly = only;
  history.retest((entry) => !only || isProblem(entry));
};

const empty = (): Lines => {
  if (history.state() === 'reading') return paragraph('Reading the history…', 'muted');
  if (problemsOnly) return paragraph('No run has had a problem. ! shows them all.', 'muted');
  return state.story ? paragraph('Runs will appear here as the agent sends them.', 'muted') : welcome();
};

const reveal = async (id: string): Promise<string> => {
  const entry = await (await import('../requests/lookup.ts')).findEntry(id);
  if (problemsOnly && !isProblem(entry)) showProblems(false);
  history.add(entry);
  return entry.id;
};

export const view: View = new Browser<Entry>({
  title: 'Runs',
  feed: history,
  enter: () => {
    history.start();
    return lookForClients(() => history.entries.length === 0 && !state.story);
  },
  items: () => history.entries,
  idOf: ({ id }) => id,
  nameOf: requestIdOf,
  columns: runColumns,
  row: runRow,
  note: () => problemsOnly && span('problems only', 'warning'),
  tabs: runTabs(),
  cli: (entry) => `agent show ${requestIdOf(entry)}`,
  empty,
  reveal,
  actions: runActions(),
  keys: [
    {
      keys: ['d'],
      label: 'demo',
      help: 'Start the demo, while there are no runs',
      cli: 'demo',
      when: () => history.isEmpty && !problemsOnly && !state.story,
      run: () => update({ exit: 'demo' }),
    },
    {
      keys: ['!'],
      label: 'problems',
      help: 'Show only problems, or all runs',
      cli: 'agent runs --status=problems',
      moves: true,
      when: () => problemsOnly || history.entries.length > 0,
      run: () => showProblems(!problemsOnly),
    },
  ],
});
