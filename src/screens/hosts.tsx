import { type HostView, watchHostCatalogs } from '../routing/hosts.ts';
import { listToolsets, reloadToolsets, type Toolsets } from '../routing/toolsets.ts';
import { Facts, Paragraph, Stack } from './components/document.tsx';
import { startPractice, stopPractice } from './hosts/practice.ts';
import { askForContext, pyrevitRow } from './hosts/pyrevit.ts';
import { needsApproval, routedRows, toggleAllowed } from './hosts/routed.ts';
import type { HostRow } from './hosts/row.ts';
import { askForToolset, removeAfterAsking, toolsetRows } from './hosts/toolsets.tsx';
import { onStatus, status } from './live/status.ts';
import { Browser, type View } from './shell/browser.tsx';
import { perform } from './shell/keys.ts';
import { type Notice, redraw } from './shell/store.ts';
import { shellWord } from './text/shell-word.ts';
import { toned } from './text/words.ts';

const groups: Record<'pyrevit' | 'toolsets' | 'routed', HostRow[]> = { pyrevit: [], toolsets: [], routed: [] };
let rows: HostRow[] = [];
let catalogs: HostView[] = [];
let problem: string | undefined;

const list = (change: Partial<typeof groups>): void => {
  rows = Object.values(Object.assign(groups, change)).flat();
  redraw();
};

const listHosts = (): void => list({ pyrevit: status.hosts.map(pyrevitRow) });

const listCatalogs = (): void => list({ routed: catalogs.flatMap(routedRows) });

const listFolders = (toolsets: Toolsets | undefined, message?: string): string | undefined => {
  if (toolsets) list({ toolsets: toolsetRows(toolsets) });
  return toolsets && message;
};

/** Routed hosts have few connections, so one is held only while this screen is in view. */
const enter = (): (() => void) => {
  listHosts();
  const stops = [
    onStatus(listHosts),
    watchHostCatalogs((views, why) => {
      [catalogs, problem] = [views, why];
      listCatalogs();
      void perform(async () => listFolders(await listToolsets()));
    }),
  ];
  return (): void => {
    for (const stop of stops) stop();
  };
};

const addFolder = async (): Promise<Notice | undefined> => {
  const added = await askForToolset();
  listFolders(added?.toolsets);
  return added && { text: 'Added the tool folder.', cli: `hosts toolsets add ${shellWord(added.folder)}` };
};

const hasPractice = (): boolean => status.hosts.some(({ host }) => host.practice);

export const view: View = new Browser<HostRow>({
  title: 'Revit',
  enter,
  items: () => rows,
  idOf: ({ id }) => id,
  nameOf: ({ id, name }) => shellWord(name ?? id),
  columns: () => [{ cell: ({ words }) => words }],
  note: () => problem && toned(problem, 'warning'),
  tabs: [
    { name: 'Details', load: ({ describe }) => describe() },
    {
      name: 'Support',
      when: ({ support }) => support !== undefined,
      load: ({ support = [] }) => <Facts facts={support} />,
    },
  ],
  cli: ({ cli }) => cli,
  empty: () => (
    <Stack>
      <Paragraph tone="strong">No Revit is running.</Paragraph>
      <Paragraph tone="muted">
        Start Revit with pyRevit 7.0 or later, or press s for the practice host, which needs no Revit. If Revit is
        running, 6 Doctor says why it is not here.
      </Paragraph>
    </Stack>
  ),
  actions: [
    {
      keys: ['r'],
      label: 'ask it',
      help: 'Ask Revit which model is open now',
      cli: 'agent context --revit=<id>',
      when: ({ pyrevit }) => pyrevit !== undefined,
      run: ({ pyrevit }) => pyrevit && askForContext(pyrevit),
    },
    {
      keys: ['x'],
      label: 'stop',
      help: 'Stop the practice host',
      when: ({ pyrevit }) => pyrevit?.host.practice === true,
      run: ({ pyrevit }) => pyrevit && stopPractice(pyrevit.host),
    },
    {
      keys: ['space'],
      label: 'allow/ask',
      help: "Let an add-in's tool run unasked, after a question, or make it ask again",
      cli: 'hosts allow <id>',
      when: ({ item }) => item !== undefined && needsApproval(item),
      run: ({ item }) => item && toggleAllowed(item).finally(listCatalogs),
    },
    {
      keys: ['x'],
      label: 'remove',
      help: 'Remove a tool folder from the list, after a question',
      cli: 'hosts toolsets remove <name>',
      when: ({ folder }) => folder !== undefined,
      run: async ({ folder = '' }) => listFolders(await removeAfterAsking(folder), 'Removed.'),
    },
  ],
  keys: [
    {
      keys: ['s'],
      label: 'start practice host',
      help: 'Start the practice host',
      cli: 'practice',
      when: () => !hasPractice(),
      run: startPractice,
    },
    {
      keys: ['t'],
      label: 'add tool folder',
      help: 'Add a tool folder to the practice host',
      cli: 'hosts toolsets add FOLDER',
      run: addFolder,
    },
    {
      keys: ['R'],
      label: 'reload tools',
      help: 'Load the tool folders again',
      cli: 'hosts toolsets reload',
      when: () => hasPractice() && groups.toolsets.length > 0,
      run: async () => listFolders(await reloadToolsets(), 'Reloaded.'),
    },
  ],
});
