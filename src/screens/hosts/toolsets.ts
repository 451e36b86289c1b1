// The practice host's Python toolset folders, as rows of the Hosts screen.
import path from 'node:path';
import { count } from '../../platform/text.ts';
import { addToolset, type Toolsets } from '../../routing/toolsets.ts';
import { bullets, paragraph, section, stack } from '../kit/blocks.ts';
import { line, muted, span } from '../kit/line.ts';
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

export const askForToolset = (): Promise<Toolsets | undefined> =>
  fillIn({
    title: 'Add a toolset folder to the practice host',
    submit: 'load it',
    fields: [{ name: 'Folder', hint: 'It holds a *mcp.py file. Loading runs its code.' }],
    read: ({ Folder: folder = '' }) => {
      notify({ text: 'Loading it…', style: 'wait' });
      // Explorer's "Copy as path" adds the quotes.
      return addToolset(folder.trim().replace(/^"(.*)"$/, '$1')).finally(() => notify(undefined));
    },
  });
