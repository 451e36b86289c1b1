import { askInConsole } from '../approvals/approver.ts';
import { HOW_TO_SAVE, listRevisions, listTools, shortRevision } from '../saved-tools/catalog.ts';
import { describeReplacement, diffTools, toolFacts } from '../saved-tools/review.ts';
import type { SavedTool } from '../saved-tools/store-files.ts';
import { type Button, listButtons } from '../workflows/buttons/store.ts';
import { concat, diff, facts, paragraph, python, stack } from './kit/blocks.ts';
import { fit, type Line, line, muted, span } from './kit/line.ts';
import type { Lines } from './kit/pager.ts';
import { shellWord } from './kit/shell-word.ts';
import { Browser, type View } from './shell/browser.ts';
import { person } from './shell/caller.ts';
import { Rows } from './shell/rows.ts';
import { buttonFacts, buttonSource, removeAfterAsking } from './tools/button.ts';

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
  'Not approved: its files were changed, or come from another store. It cannot run. Save it again, or delete it.';

const row = ({ name, tool, button }: Item): Line => {
  if (button)
    return line(
      fit(name, 26),
      ' ',
      span('button ', 'accent'),
      button.edited && span('edited ', 'warning'),
      muted(button.description),
    );
  if (!tool) return line(fit(name, 26), ' ', span('× not approved', 'bad'));
  const mode = fit(span(tool.mode, tool.mode === 'action' ? 'keyword' : 'muted'), 7);
  return line(fit(name, 26), ' ', mode, tool.replacedRevision && span('replaced ', 'warning'), muted(tool.description));
};

const about = ({ tool, button }: Item): Lines => {
  if (button) return buttonFacts(button);
  return tool ? facts(Object.entries(toolFacts(tool))) : paragraph(NOT_APPROVED, 'bad');
};

const revisions = ({ name }: Item): Lines =>
  stack(
    ...listRevisions(name).map((tool, index, all) => {
      const older = all[index + 1];
      const heading = line(span(shortRevision(tool.revision), 'heading'), index === 0 && span(' active', 'good'));
      return concat(
        [line(heading, muted(`  ${tool.created.slice(0, 10)}, ${tool.author}`))],
        paragraph(describeReplacement(tool), 'warning'),
        older && diff(diffTools(older, tool)),
      );
    }),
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
  columns: () => [muted('TOOL                       KIND   DESCRIPTION')],
  row,
  tabs: [
    {
      name: 'About',
      load: about,
    },
    {
      name: 'Source',
      when: ({ tool, button }) => Boolean(tool ?? button),
      load: ({ tool, button }) => python(button ? buttonSource(button) : (tool?.code ?? '')),
    },
    { name: 'Revisions', when: isTool, load: revisions },
  ],
  cli: ({ name, button }) => (button ? 'commands list' : `tools show ${shellWord(name)}`),
  empty: () => rows.explainNone(stack(paragraph('No saved tools yet.', 'strong'), paragraph(HOW_TO_SAVE, 'muted'))),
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
