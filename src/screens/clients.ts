import { changesFile } from '../clients/edit.ts';
import { type Change, planInstall, planUninstall } from '../clients/plan.ts';
import { type ClientStatus, clientStatus } from '../clients/status.ts';
import { bullets, command, concat, diff, facts, paragraph, section, stack } from './kit/blocks.ts';
import { fit, type Line, line, muted, type Span, span } from './kit/line.ts';
import type { Lines } from './kit/pager.ts';
import { Browser, type View } from './shell/browser.ts';
import { confirm } from './shell/dialog.ts';
import { Rows } from './shell/rows.ts';
import type { Notice } from './shell/store.ts';

// Not polled: some of these files are megabytes long.
const rows = new Rows(() => clientStatus({ project: process.cwd() }).sort((a, b) => +b.installed - +a.installed));

const nameOf = ({ client, scope }: ClientStatus): string => `${client}${scope === 'project' ? ' --project' : ''}`;

const stateOf = (state: ClientStatus['state'], isInstalled: boolean): Span => {
  if (state === 'registered') return span('✓ registered', 'good');
  if (state !== 'not_registered') return span(`× ${state.replace('_', ' ')}`, state === 'broken' ? 'bad' : 'warning');
  return isInstalled ? span('○ not registered') : muted('· not installed');
};

const row = ({ title, scope, state, installed }: ClientStatus): Line =>
  line(fit(span(title, installed ? 'plain' : 'muted'), 18), fit(muted(scope), 9), stateOf(state, installed));

const describe = ({ title, scope, problem, files, installed }: ClientStatus): Lines =>
  stack(
    [line(span(title, 'strong'), muted(scope === 'user' ? ', in every project' : `, only in ${process.cwd()}`))],
    paragraph(problem ?? '', 'warning'),
    ...files.map((file) =>
      facts([
        ['File', file.file],
        ['State', stateOf(file.state, installed)],
        ['Starts', [file.command, file.script].filter(Boolean).join(' ')],
        ['Revit', file.revit],
        ['Also has', file.pyrevit_entry && "pyRevit's own server, so agents see most tools twice"],
      ]),
    ),
  );

const describeChange = ({ file = '', diff: text, error, needs_force: hasComments }: Change): Lines =>
  concat(
    paragraph(file, 'heading'),
    diff(text),
    error && paragraph(error.message, 'bad'),
    hasComments && paragraph('This file has comments. Every one of them is kept.', 'warning'),
  );

const change = async (status: ClientStatus, verb: 'install' | 'uninstall'): Promise<Notice | undefined> => {
  const { client, title, scope } = status;
  const plan = (verb === 'install' ? planInstall : planUninstall)([client], {
    project: scope === 'project' ? process.cwd() : undefined,
  });
  const cli = `mcp ${verb} ${nameOf(status)}${plan.some(({ needs_force }) => needs_force) ? ' --force' : ''}`;
  if (!plan.some(changesFile)) return outcomeOf(plan, 'Nothing needs changing.', cli);
  const shown = plan.filter((planned) => changesFile(planned) || planned.error);
  const notes = section('Notes', bullets([...new Set(plan.flatMap(({ notices }) => notices))], 'warning'));
  const body = stack(...shown.map(describeChange), notes, [command(cli)]);
  const [question, yes] =
    verb === 'install' ? [`Register with ${title}?`, 'Register'] : [`Remove from ${title}?`, 'Remove'];
  if (!(await confirm(question, body, yes))) return undefined;
  const done: Change[] = [];
  for (const planned of plan) done.push(await planned.apply({ force: planned.needs_force }));
  rows.refresh();
  return outcomeOf(done, verb === 'install' ? `Registered. Restart ${title} to load the server.` : 'Removed.', cli);
};

const outcomeOf = (changes: Change[], success: string, cli: string): Notice => {
  const error = changes.find((each) => each.error)?.error;
  return error ? { text: error.message, style: 'bad', cli } : { text: success, cli };
};

export const view: View = new Browser<ClientStatus>({
  title: 'Clients',
  enter: rows.refresh,
  items: () => rows.items,
  idOf: nameOf,
  columns: () => [muted('CLIENT            SCOPE    STATE')],
  row,
  tabs: [{ name: 'Registration', load: describe }],
  cli: (status) => `mcp status ${nameOf(status)}`,
  empty: () => rows.explainNone([]),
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
