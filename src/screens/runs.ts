import type { ReactNode } from 'react';
import type { Entry } from '../requests/entry.ts';
import { isProblem } from '../requests/verdict.ts';
import { History } from './live/history.ts';
import { requestIdOf, runActions } from './runs/actions.ts';
import { runColumns } from './runs/columns.ts';
import { runTabs } from './runs/tabs.tsx';
import { lookForClients, welcome } from './runs/welcome.tsx';
import { Browser, type View } from './shell/browser.tsx';
import { state, update } from './shell/store.ts';
import { toned } from './text/words.ts';

const history = new History(() => true);
let problemsOnly = false;

const showProblems = (only: boolean): void => {
  problemsOnly = only;
  history.retest((entry) => !only || isProblem(entry));
};

const empty = (): ReactNode => {
  if (history.state() === 'reading') return 'Reading the history…';
  if (problemsOnly) return 'No run has had a problem. ! shows them all.';
  return state.story ? 'Runs will appear here as the agent sends them.' : welcome();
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
  note: () => problemsOnly && toned('problems only', 'warning'),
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
