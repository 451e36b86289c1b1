import { Failure } from '../../platform/errors.ts';
import type { Address, Caller } from '../../requests/job.ts';
import { noteFruitless, perform } from '../../requests/perform.ts';
import type { Destination } from '../../spreadsheets/destination.ts';
import type { Source } from '../../spreadsheets/source.ts';
import { type SavedRun, saveSheetsOf, wholeValue, withoutValue } from '../save-run.ts';
import { exportSheet, MAX_ELEMENTS } from './export-sheet.ts';
import { KEY_HEADER } from './headers.ts';
import { fixedScript } from './script.ts';

/** With `selection`, the categories narrow it. No `parameters` means all that the Properties palette lists. */
export type ExportRequest = { categories: string[]; selection: boolean; parameters: string[]; to: Destination };

// Every parameter of a large model can take longer than the usual five minutes.
const TIMEOUT_S = 1800;

const GUIDE: Source['notes'] = [
  [
    'Editing',
    'Edit, sort and filter as you like, but leave the headers as they are. Only edited cells go back into the model.',
  ],
  ['Amber columns', "A type's parameter. It changes every instance, so give all rows of that type the same value."],
  ['Grey columns', 'For reading only.'],
  ['Hidden column', `"${KEY_HEADER}" tells which cells were edited. Keep it with its row.`],
];

/** Without `saved`, the query failed and its result says how. */
export const exportParameters = async (caller: Caller, at: Address, request: ExportRequest): Promise<SavedRun> => {
  const { selection, to } = request;
  const [categories, parameters] = [cleanNames(request.categories), cleanNames(request.parameters)];
  if (categories.length === 0 && !selection)
    throw new Failure('invalid_params', 'Name a category, such as Doors, or ask for the selection.');
  const result = await perform(caller, {
    ...{ kind: 'run', at, mode: 'query', access: 'fixed_script', needsDocument: true },
    title: `Export ${categories.join(', ') || 'the selection'}`,
    timeoutS: TIMEOUT_S,
    script: fixedScript('export'),
    inputs: { categories, selection, parameters, max_elements: MAX_ELEMENTS },
  });
  if (result.run.status !== 'ok') return { result };
  try {
    const saved = await saveSheetsOf(caller, result, [exportSheet(wholeValue(result), selection)], to, GUIDE);
    return { saved, result: withoutValue(result) };
  } catch (error) {
    throw noteFruitless(result, error);
  }
};

const cleanNames = (names: string[]): string[] => names.map((name) => name.trim().normalize('NFC')).filter(Boolean);
