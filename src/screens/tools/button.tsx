// Ribbon buttons, which the Tools screen lists after the saved tools.

import path from 'node:path';
import type { ReactNode } from 'react';
import { askInConsole } from '../../approvals/approver.ts';
import { readText } from '../../platform/decode.ts';
import { approvedScriptOf, type Button, removeButton } from '../../workflows/buttons/store.ts';
import { Facts } from '../components/document.tsx';
import { person } from '../shell/caller.ts';
import { confirm } from '../shell/dialog.tsx';
import { fillIn } from '../shell/form.tsx';
import type { Notice } from '../shell/store.ts';
import { shellWord } from '../text/shell-word.ts';
import { toned } from '../text/words.ts';

export const buttonFacts = ({ description, mode, engine, created, author, folder, edited }: Button): ReactNode => (
  <Facts
    facts={[
      ['Description', description],
      ['Kind', `a button on Revit's ribbon that ${mode === 'modify' ? 'can' : 'cannot'} change the model`],
      ['Engine', engine],
      ['Saved', `${created.slice(0, 10)} by ${author}`],
      ['Edited', edited && toned('by hand, since it was approved', 'warning')],
      ['Folder', folder],
    ]}
  />
);

export const buttonSource = ({ folder }: Button): string =>
  readText(approvedScriptOf(folder) ?? path.join(folder, 'script.py'));

export const removeAfterAsking = async (button: Button): Promise<string | undefined> => {
  if (!(await confirm(`Remove the button ${button.name}?`, buttonFacts(button), 'Remove'))) return undefined;
  return (await removeButton(person('save_as_command'), button.name)).summary;
};

export const saveAsButton = async (
  from: { run_id: string } | { tool: string },
  title: string,
  about: string,
): Promise<Notice | undefined> => {
  const { draftButton, suggestName } = await import('../../workflows/buttons/draft.ts');
  const request = await fillIn({
    title: `Save this ${'tool' in from ? 'tool' : 'run'} as a ribbon button`,
    submit: 'review',
    fields: [
      { name: 'Name', value: suggestName(title), hint: 'The words on the button.' },
      { name: 'Description', value: about, hint: 'Its tooltip.' },
    ],
    read: async ({ Name: name = '', Description: description }) => {
      const typed = { name, description, ...from };
      await draftButton(typed);
      return typed;
    },
  });
  if (!request) return undefined;
  const { saveButton } = await import('../../workflows/buttons/save.ts');
  const { name, summary } = await saveButton(person('save_as_command'), request, askInConsole);
  const source = 'tool' in from ? `--tool=${from.tool}` : `--run=${from.run_id}`;
  const tooltip = request.description ? ` --description=${shellWord(request.description)}` : '';
  return { text: summary, cli: `commands save ${shellWord(name)} ${source}${tooltip}` };
};
