import { askInConsole } from '../../approvals/approver.ts';
import { defineTool } from '../../saved-tools/definition.ts';
import { draftFromRun } from '../../saved-tools/from-run.ts';
import { saveTool } from '../../saved-tools/save.ts';
import { person } from '../shell/caller.ts';
import { fillIn } from '../shell/form.tsx';
import type { Notice } from '../shell/store.ts';
import { shellWord } from '../text/shell-word.ts';

/** Asks for a name and a description. The source is then shown for approval, like any other tool's. */
export const saveRunAsTool = async (id: string): Promise<Notice | undefined> => {
  const draft = await draftFromRun(id);
  const tool = await fillIn({
    title: 'Save this run as a tool',
    submit: 'review',
    fields: [
      {
        name: 'Name',
        value: draft.name,
        hint: 'What agents will call it: lower-case letters, digits and underscores.',
      },
      { name: 'Description', value: draft.description, hint: 'What it does, for agents and for people.' },
    ],
    read: ({ Name: name = '', Description: description = '' }) =>
      defineTool({ ...draft, name: name.trim(), description }),
  });
  if (!tool) return undefined;
  await saveTool(person('revit_save_tool'), tool, askInConsole);
  return {
    text: `Saved ${tool.name}. It is on the Tools screen.`,
    cli: `tools save ${tool.name} --from=${id} --description=${shellWord(tool.description)}`,
  };
};
