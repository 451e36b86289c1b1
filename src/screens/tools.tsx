import type { ReactNode } from 'react';
import { askInConsole } from '../approvals/approver.ts';
import { HOW_TO_SAVE, listRevisions, listTools, shortRevision } from '../saved-tools/catalog.ts';
import { describeReplacement, diffTools, toolFacts } from '../saved-tools/review.ts';
import type { SavedTool } from '../saved-tools/store-files.ts';
import { type Button, listButtons } from '../workflows/buttons/store.ts';
import { Diff, Facts, Line, Paragraph, Stack, Tight } from './components/document.tsx';
import { Browser, type View } from './shell/browser.tsx';
import { person } from './shell/caller.ts';
import { Rows } from './shell/rows.ts';
import { shellWord } from './text/shell-word.ts';
import { muted, toned, type Words } from './text/words.ts';
import { buttonFacts, buttonSource, removeAfterAsking, saveAsButton } from './tools/button.tsx';

/** A saved tool or a ribbon button. With neither, it is a tool whose files do not verify. */
type Item = { name: string; tool?: SavedTool; button?: Button };

const rows = new Rows<Item>(() => {
  const { tools, invalid } = listTools();
  return [
    ...tools.map((tool) => ({ name: tool.name, tool })),
    ...invalid,
    ...listButtons().map((button) => ({ name: button.name, button })),
  ];
});

const NOT_APPROVED =
  'Not approved: its files were changed, or were copied from elsewhere. It cannot run. Save it again, or delete it.';

const kindOf = ({ tool, button }: Item): Words =>
  button
    ? toned('button', 'accent')
    : tool && toned(tool.mode === 'action' ? 'change' : 'read', tool.mode === 'action' ? 'keyword' : 'muted');

const descriptionOf = ({ tool, button }: Item): Words => {
  if (button) return [button.edited && toned('edited ', 'warning'), muted(button.description)];
  if (!tool) return toned('× not approved', 'bad');
  return [tool.replacedRevision && toned('replaced ', 'warning'), muted(tool.description)];
};

const about = ({ tool, button }: Item): ReactNode => {
  if (button) return buttonFacts(button);
  return tool ? <Facts facts={Object.entries(toolFacts(tool))} /> : <Paragraph tone="bad">{NOT_APPROVED}</Paragraph>;
};

const source = async ({ tool, button }: Item): Promise<ReactNode> => {
  const { Python } = await import('./components/python.tsx');
  return <Python>{button ? buttonSource(button) : (tool?.code ?? '')}</Python>;
};

const revisions = ({ name }: Item): ReactNode => (
  <Stack>
    {listRevisions(name).map((tool, index, all) => {
      const older = all[index + 1];
      const heading = [toned(shortRevision(tool.revision), 'heading'), index === 0 && toned(' active', 'good')];
      return (
        <Tight key={`${tool.revision} ${tool.created}`}>
          <Line>{[heading, muted(`  ${tool.created.slice(0, 10)}, ${tool.author}`)]}</Line>
          <Paragraph tone="warning">{describeReplacement(tool)}</Paragraph>
          {older && <Diff>{diffTools(older, tool)}</Diff>}
        </Tight>
      );
    })}
  </Stack>
);

const remove = async ({ name }: Item): Promise<string> => {
  const { deleteTool } = await import('../saved-tools/delete.ts');
  const { summary } = await deleteTool(person('revit_delete_tool'), name, askInConsole);
  rows.refresh();
  return summary;
};

const isTool = ({ tool }: Item): boolean => tool !== undefined;

export const view: View = new Browser<Item>({
  title: 'Tools',
  enter: () => rows.poll(),
  items: () => rows.items,
  idOf: ({ name, button }) => button?.folder ?? name,
  nameOf: ({ name }) => shellWord(name),
  columns: (width) => [
    { title: 'TOOL', width: Math.min(26, Math.floor(width / 2.5)), cell: ({ name }) => name },
    { title: 'KIND', width: 6, cell: kindOf },
    { title: 'DESCRIPTION', cell: descriptionOf },
  ],
  tabs: [
    { name: 'About', load: about },
    { name: 'Source', when: ({ tool, button }) => Boolean(tool ?? button), load: source },
    { name: 'Revisions', when: isTool, load: revisions },
  ],
  cli: ({ name, button }) => (button ? 'commands list' : `tools show ${shellWord(name)}`),
  empty: () =>
    rows.explainNone(
      <Stack>
        <Paragraph tone="strong">No saved tools yet.</Paragraph>
        <Paragraph tone="muted">{HOW_TO_SAVE}</Paragraph>
      </Stack>,
    ),
  actions: [
    {
      keys: ['r'],
      label: 'run',
      help: 'Run it from a form, with a preview before any change',
      cli: 'tools run <name>',
      when: isTool,
      run: async ({ tool }) => tool && (await import('./tools/run.ts')).runFromForm(tool),
    },
    {
      keys: ['b'],
      label: 'button',
      help: 'Save a tool as a ribbon button',
      cli: 'commands save NAME --tool=<name>',
      when: isTool,
      run: ({ tool }) => tool && saveAsButton({ tool: tool.name }, tool.name, tool.description).finally(rows.refresh),
    },
    {
      keys: ['x'],
      label: 'delete',
      help: 'Delete a tool, after a question',
      cli: 'tools delete <name>',
      when: ({ button }) => !button,
      run: remove,
    },
    {
      keys: ['x'],
      label: 'remove',
      help: 'Remove a ribbon button, after a question',
      cli: 'commands remove <name>',
      when: ({ button }) => button !== undefined,
      run: ({ button }) => button && removeAfterAsking(button).finally(rows.refresh),
    },
  ],
});
