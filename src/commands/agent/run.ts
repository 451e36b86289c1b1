import { statSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import { aimAtDocument } from '../../requests/active-target.ts';
import { redact } from '../../requests/gate.ts';
import { aimAtHost, callHost, type Mode, runScript } from '../../requests/host-calls.ts';
import { findEntry } from '../../requests/lookup.ts';
import { previewAgain } from '../../requests/revisit.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption, readScript } from '../input.ts';
import { printFailure, printJson } from '../output.ts';
import { printRun } from '../run-output.ts';

type RunOptions = {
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

export const context = ({ revit }: { revit?: string }): Promise<void> =>
  alwaysJson(async () => {
    // What the user changed since the last request is reported once, and that report is the agent's.
    const params = { keep_changes: true };
    const { response, host } = await asCommandLine('get_context', (caller) =>
      callHost(caller, aimAtHost(revit), 'get_context', params),
    );
    printJson({ ...redact(response), ...(host?.practice && { practice: true }) });
  });

export const run = (file: string, options: RunOptions): Promise<void> =>
  alwaysJson(async () => {
    const { mode, engine, revit, document, timeout: timeoutS, runAgain } = options;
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
    const send = isPlain ? runScript : (await import('../../workflows/run-options.ts')).runWithOptions;
    const answer = await asCommandLine(mode === 'query' ? 'run_query' : 'run_modify', (caller) =>
      send(caller, aimAtDocument(caller, revit, document, mode), request, options),
    );
    await printRun(answer, script);
    if (options.diff) (await import('../wrapped-output.ts')).tellExtras(answer);
  });

export const preview = (id: string, { diff }: { diff?: boolean }): Promise<void> =>
  alwaysJson(async () => {
    const entry = await findEntry(id);
    const adapt = diff ? (await import('../../workflows/wrap.ts')).withDiff : undefined;
    const { answer, script } = await asCommandLine('run_modify', (caller) => previewAgain(caller, entry, adapt));
    await printRun(answer, script);
    if (diff) (await import('../wrapped-output.ts')).tellExtras(answer);
  });

/** These commands print JSON without being asked to, so their errors are JSON too. */
const alwaysJson = (work: () => Promise<void>): Promise<void> =>
  work().catch((error: unknown) => printFailure(error, { json: true }));

const existingFolder = (given: string): string => {
  const folder = path.resolve(given);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new Failure('invalid_params', `--workspace must be an existing folder, and ${folder} is not.`);
};
