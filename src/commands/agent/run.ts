import { statSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import type { Mode } from '../../requests/job.ts';
import { findEntry } from '../../requests/lookup.ts';
import { previewAgain } from '../../requests/revisit.ts';
import type { SaveOptions } from '../../spreadsheets/destination.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption, readScript } from '../input.ts';
import { alwaysJson } from '../output.ts';
import { printRun, runAndPrint } from '../run-output.ts';

type RunOptions = SaveOptions & {
  out?: string;
  mode: Mode;
  engine?: string;
  title?: string;
  inputs?: string;
  revit?: string;
  document?: string;
  timeout?: number;
  workspace?: string;
  runAgain?: boolean;
  diff?: boolean;
  session?: string;
};

export const run = (file: string, options: RunOptions): Promise<void> =>
  alwaysJson(async () => {
    const { mode, engine, timeout: timeoutS, runAgain } = options;
    if (file === '-' && options.inputs === '@-')
      throw new Failure('invalid_params', 'Standard input can hold the script or the inputs, not both.');
    const script = (await readScript(file)).replace(/\r\n?/g, '\n');
    const name = file === '-' ? 'Standard input' : path.basename(file);
    if (!script.trim()) throw new Failure('invalid_params', `${name} is empty. Give a Python script.`);
    const inputs = await readJsonOption('--inputs', options.inputs);
    const workspace = options.workspace === undefined ? undefined : existingFolder(options.workspace);
    const request = {
      script,
      mode,
      title: options.title?.trim() || name,
      inputs,
      engine,
      timeoutS,
      workspace,
      runAgain,
    };
    const isPlain = !options.diff && options.session === undefined;
    const job = isPlain ? request : (await import('../../workflows/sessions.ts')).withOptions(request, options);
    if (options.out === undefined) await runAndPrint(job, options);
    else await (await import('../save-output.ts')).runToFile(job, options.out, options);
  });

export const preview = (id: string, { diff }: { diff?: boolean }): Promise<void> =>
  alwaysJson(async () => {
    const entry = await findEntry(id);
    const adapt = diff ? (await import('../../workflows/wrap.ts')).withDiff : undefined;
    printRun(await asCommandLine('run_modify', (caller) => previewAgain(caller, entry, adapt)));
  });

const existingFolder = (given: string): string => {
  const folder = path.resolve(given);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new Failure('invalid_params', `--workspace must be an existing folder, and ${folder} is not.`);
};
