// Ribbon buttons, which the Tools screen lists after the saved tools.

import path from 'node:path';
import type { ReactNode } from 'react';
import { askInConsole } from '../../approvals/approver.ts';
import { readText } from '../../platform/decode.ts';
import type { Entry } from '../../requests/entry.ts';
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

export const saveRunAsButton = async ({ id, title }: Entry): Promise<Notice | undefined> => {
  const typed = await fillIn({
    title: 'Save this run as a ribbon button',
    submit: 'review',
    fields: [
      { name: 'Name', hint: 'The words on the button.' },
      { name: 'Description', value: title, hint: 'Its tooltip.' },
    ],
    read: ({ Name: name = '', Description: description }) => ({ name: name.trim(), description }),
  });
  if (!typed) return undefined;
  const { saveButton } = await import('../../workflows/buttons/save.ts');
  const { name, summary } = await saveButton(person('save_as_command'), { ...typed, run_id: id }, askInConsole);
  const tooltip = typed.description ? ` --description=${shellWord(typed.description)}` : '';
  return { text: summary, cli: `commands save ${shellWord(name)} --run=${id}${tooltip}` };
};
