import type { ReactNode } from 'react';
import { changesFile } from '../clients/edit.ts';
import { type Change, planInstall, planUninstall } from '../clients/plan.ts';
import { type ClientStatus, clientStatus } from '../clients/status.ts';
import { carryOut, Plan } from './clients/plan.tsx';
import { Facts, Line, Paragraph, Stack } from './components/document.tsx';
import { Browser, type View } from './shell/browser.tsx';
import { confirm } from './shell/dialog.tsx';
import { Rows } from './shell/rows.ts';
import type { Notice } from './shell/store.ts';
import { muted, toned, type Words } from './text/words.ts';

// Not polled: some of these files are megabytes long.
const rows = new Rows(() => clientStatus({ project: process.cwd() }).sort((a, b) => +b.installed - +a.installed));

const nameOf = ({ client, scope }: ClientStatus): string => `${client}${scope === 'project' ? ' --project' : ''}`;

const stateOf = (state: ClientStatus['state'], isInstalled: boolean): Words => {
  if (state === 'registered') return toned('✓ registered', 'good');
  if (state !== 'not_registered') return toned(`× ${state.replace('_', ' ')}`, state === 'broken' ? 'bad' : 'warning');
  return isInstalled ? toned('○ not registered') : muted('· not installed');
};

const describe = ({ title, scope, problem, files, installed }: ClientStatus): ReactNode => (
  <Stack>
    <Line>
      {[toned(title, 'strong'), muted(scope === 'user' ? ', in every project' : `, only in ${process.cwd()}`)]}
    </Line>
    <Paragraph tone="warning">{problem}</Paragraph>
    {files.map((file) => (
      <Facts
        key={file.file}
        facts={[
          ['File', file.file],
          ['State', stateOf(file.state, installed)],
          ['Starts', [file.command, file.script].filter(Boolean).join(' ')],
          ['Revit', file.revit],
          ['Also has', file.pyrevit_entry && "pyRevit's own server, so agents see most tools twice"],
        ]}
      />
    ))}
  </Stack>
);

const change = async (status: ClientStatus, verb: 'install' | 'uninstall'): Promise<Notice | undefined> => {
  const { client, title, scope } = status;
  const plan = (verb === 'install' ? planInstall : planUninstall)([client], {
    project: scope === 'project' ? process.cwd() : undefined,
  });
  const cli = `mcp ${verb} ${nameOf(status)}${plan.some(({ needs_force }) => needs_force) ? ' --force' : ''}`;
  if (!plan.some(changesFile)) return outcomeOf(plan, 'Nothing needs changing.', cli);
  const [question, yes] =
    verb === 'install' ? [`Register with ${title}?`, 'Register'] : [`Remove from ${title}?`, 'Remove'];
  if (!(await confirm(question, <Plan plan={plan} cli={cli} />, yes))) return undefined;
  const done = await carryOut(plan);
  rows.refresh();
  return outcomeOf(done, verb === 'install' ? `Registered. Restart ${title} to load the server.` : 'Removed.', cli);
};

const outcomeOf = (changes: Change[], success: string, cli: string): Notice => {
  const error = changes.find((each) => each.error)?.error;
  return error ? { text: error.message, tone: 'bad', cli } : { text: success, cli };
};

export const view: View = new Browser<ClientStatus>({
  title: 'Clients',
  enter: rows.refresh,
  items: () => rows.items,
  idOf: nameOf,
  columns: () => [
    { title: 'CLIENT', width: 17, cell: ({ title, installed }) => toned(title, installed ? 'plain' : 'muted') },
    { title: 'SCOPE', width: 8, cell: ({ scope }) => muted(scope) },
    { title: 'STATE', cell: ({ state, installed }) => stateOf(state, installed) },
  ],
  tabs: [{ name: 'Registration', load: describe }],
  cli: (status) => `mcp status ${nameOf(status)}`,
  empty: () => rows.explainNone(),
  actions: [
    {
      keys: ['i'],
      label: 'register',
      help: 'Register the server with it, after showing the difference',
      cli: 'mcp install <name>',
      run: (status) => change(status, 'install'),
    },
    {
      keys: ['x'],
      label: 'remove',
      help: 'Remove the server from it, after showing the difference',
      cli: 'mcp uninstall <name>',
      when: ({ registered }) => registered,
      run: (status) => change(status, 'uninstall'),
    },
  ],
  keys: [{ keys: ['r'], label: 'refresh', help: 'Read the files again', cli: 'mcp status', run: rows.refresh }],
});
