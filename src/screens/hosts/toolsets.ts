// The practice host's Python toolset folders, as rows of the Hosts screen.
import path from 'node:path';
import { count } from '../../platform/text.ts';
import { addToolset, removeToolset, type Toolsets } from '../../routing/toolsets.ts';
import { bullets, paragraph, section, stack } from '../kit/blocks.ts';
import { line, muted, span } from '../kit/line.ts';
import { confirm } from '../shell/dialog.ts';
import { fillIn } from '../shell/form.ts';
import { notify } from '../shell/store.ts';
import type { HostRow } from './row.ts';

export const toolsetRows = ({ running, folders }: Toolsets): HostRow[] =>
  folders.map(({ folder, tools, resources, problems }) => ({
    id: folder,
    folder,
    line: line(
      span(running ? '● ' : '○ ', problems.length > 0 ? 'warning' : running ? 'good' : 'muted'),
      span('Toolset ', 'strong'),
      path.basename(folder),
      muted(running ? ` ${count(tools.length, 'tool')}` : ' not loaded'),
      problems.length > 0 && span(` ${count(problems.length, 'problem')}`, 'warning'),
    ),
    cli: 'hosts toolsets list',
    describe: () =>
      stack(
        paragraph(folder, 'strong'),
        !running && paragraph('The practice host loads it when it starts.', 'muted'),
        section('Problems', ...problems.map((problem) => paragraph(problem, 'warning'))),
        section('Tools', bullets(tools, 'muted')),
        section('Resources', bullets(resources, 'muted')),
      ),
  }));

export const removeAfterAsking = async (folder: string): Promise<Toolsets | undefined> => {
  const body = paragraph(`${folder}\nAgents lose its tools. The folder itself is untouched.`);
  return (await confirm('Remove this toolset?', body, 'Remove')) ? removeToolset(folder) : undefined;
};

export const askForToolset = (): Promise<{ folder: string; toolsets: Toolsets } | undefined> =>
  fillIn({
    title: 'Add a toolset folder to the practice host',
    submit: 'load it',
    fields: [{ name: 'Folder', hint: 'It holds a *mcp.py file. Loading runs its code.' }],
    read: async ({ Folder: typed = '' }) => {
      notify({ text: 'Loading it…', style: 'wait' });
      // Explorer's "Copy as path" adds the quotes.
      const folder = typed.trim().replace(/^"(.*)"$/, '$1');
      return { folder, toolsets: await addToolset(folder).finally(() => notify(undefined)) };
    },
  });
