import type { ButtonRequest } from '../../workflows/buttons/draft.ts';
import { EXTENSION, removeButton } from '../../workflows/buttons/store.ts';
import { listCommands } from '../../workflows/commands/catalog.ts';
import { commandRun } from '../../workflows/commands/run.ts';
import { askAtCommandLine } from '../approval.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption, readScript } from '../input.ts';
import { printAs, printFailure, tell } from '../output.ts';
import { runAndPrint } from '../run-output.ts';
import { formatTable } from '../table.ts';

type Json = { json?: boolean };
type RunOptions = {
  inputs?: string;
  dryRun?: boolean;
  revit?: string;
  document?: string;
  timeout?: number;
  runAgain?: boolean;
};
type SaveOptions = Json &
  Pick<ButtonRequest, 'tool' | 'description' | 'mode' | 'engine'> & { file?: string; run?: string; inputs?: string };

export const list = (options: Json & { text?: string }): void => {
  const listing = listCommands(options.text);
  const rows = listing.commands.map(({ id, mode, inputs, description = '' }) =>
    [id, mode, Object.keys(inputs ?? {}).join(', '), description].map(String),
  );
  printAs(options, listing, ({ note = 'No command matches.' }) =>
    rows.length > 0 ? formatTable([['COMMAND', 'MODE', 'INPUTS', 'DESCRIPTION'], ...rows]) : note,
  );
  for (const problem of listing.problems ?? []) tell(`Left out: ${problem}`);
};

export const run = async (command: string, options: RunOptions): Promise<void> => {
  try {
    const inputs = await readJsonOption('--inputs', options.inputs);
    await runAndPrint(commandRun(command, { ...options, inputs, timeoutS: options.timeout }), options, 'run_command');
  } catch (error) {
    printFailure(error, { json: true });
  }
};

export const save = async (name: string, { file, run: run_id, json, ...options }: SaveOptions): Promise<void> => {
  const { saveButton } = await import('../../workflows/buttons/save.ts');
  const script = file === undefined ? undefined : await readScript(file);
  const request = { ...options, name, script, run_id, inputs: await readJsonOption('--inputs', options.inputs) };
  const saved = await asCommandLine('save_as_command', (caller) => saveButton(caller, request, askAtCommandLine));
  printAs({ json }, saved, ({ summary }) => summary);
};

export const remove = async (name: string, options: Json): Promise<void> => {
  const removed = await asCommandLine('save_as_command', (caller) =>
    removeButton(caller, name.replace(`${EXTENSION}/`, '')),
  );
  printAs(options, removed, ({ summary }) => summary);
};
