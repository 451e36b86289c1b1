import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Entry } from '../../requests/entry.ts';
import { checkDestination } from '../../spreadsheets/destination.ts';
import { describeSaved } from '../../spreadsheets/save.ts';
import { saveRun } from '../../workflows/save-run.ts';
import { person } from '../shell/caller.ts';
import { fillIn } from '../shell/form.tsx';
import type { Notice } from '../shell/store.ts';
import { shellWord } from '../text/shell-word.ts';

export const saveAsWorkbook = async (entry: Entry): Promise<Notice | undefined> => {
  const saved = await fillIn({
    title: 'Save the result as a workbook',
    submit: 'save',
    fields: [
      {
        name: 'File',
        value: suggestedFile(entry),
        hint: 'Every row, in the order that it came. A name in .csv gives CSV.',
      },
    ],
    read: ({ File: file = '' }) => saveRun(person('get_run'), entry, checkDestination(file)),
  });
  return saved && { text: describeSaved(saved), cli: `agent show ${entry.id} --out=${shellWord(saved.file)}` };
};

/** In Documents, since a console that was started from a shortcut has no folder that its user knows. */
const suggestedFile = ({ id, title }: Entry): string => {
  const documents = path.join(os.homedir(), 'Documents');
  const name = title
    .slice(0, 60)
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, ' ')
    .trim();
  return path.join(existsSync(documents) ? documents : process.cwd(), `${name} ${id}.xlsx`.trim());
};
