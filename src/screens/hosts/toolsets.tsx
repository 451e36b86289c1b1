// The practice host's Python toolset folders, as rows of the Revit screen.

import path from 'node:path';
import { count } from '../../platform/text.ts';
import { addToolset, removeToolset, type Toolsets } from '../../routing/toolsets.ts';
import { Bullets, Paragraph, Stack } from '../components/document.tsx';
import { confirm } from '../shell/dialog.tsx';
import { fillIn } from '../shell/form.tsx';
import { notify } from '../shell/store.ts';
import { muted, toned } from '../text/words.ts';
import type { HostRow } from './row.ts';

export const toolsetRows = ({ running, folders }: Toolsets): HostRow[] =>
  folders.map(({ folder, tools, resources, problems }) => ({
    id: folder,
    folder,
    words: [
      toned(running ? '● ' : '○ ', problems.length > 0 ? 'warning' : running ? 'good' : 'muted'),
      toned('Tool folder ', 'strong'),
      path.basename(folder),
      muted(running ? ` ${count(tools.length, 'tool')}` : ' not loaded'),
      problems.length > 0 && toned(` ${count(problems.length, 'problem')}`, 'warning'),
    ],
    cli: 'hosts toolsets list',
    describe: () => (
      <Stack>
        <Paragraph tone="strong">{folder}</Paragraph>
        {!running && <Paragraph tone="muted">The practice host loads it when it starts.</Paragraph>}
        <Bullets title="Problems" items={problems} tone="warning" />
        <Bullets title="Tools" items={tools} tone="muted" />
        <Bullets title="Resources" items={resources} tone="muted" />
      </Stack>
    ),
  }));

export const removeAfterAsking = async (folder: string): Promise<Toolsets | undefined> => {
  const body = `${folder}\nAgents lose its tools. The folder itself is untouched.`;
  return (await confirm('Remove this tool folder?', body, 'Remove')) ? removeToolset(folder) : undefined;
};

export const askForToolset = (): Promise<{ folder: string; toolsets: Toolsets } | undefined> =>
  fillIn({
    title: 'Add a tool folder to the practice host',
    submit: 'load it',
    fields: [{ name: 'Folder', hint: 'It holds a *mcp.py file. Loading runs its code.' }],
    read: async ({ Folder: typed = '' }) => {
      notify({ text: 'Loading it…', tone: 'wait' });
      // Explorer's "Copy as path" adds the quotes.
      const folder = typed.trim().replace(/^"(.*)"$/, '$1');
      return { folder, toolsets: await addToolset(folder).finally(() => notify(undefined)) };
    },
  });
