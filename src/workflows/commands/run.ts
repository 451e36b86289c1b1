import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../../platform/decode.ts';
import type { JsonObject } from '../../platform/json.ts';
import { declaredEngine, decodeScript } from '../../platform/python-source.ts';
import type { Run } from '../../requests/job.ts';
import { approvedScriptOf } from '../buttons/store.ts';
import { withDiff, wrap } from '../wrap.ts';
import { findCommand } from './catalog.ts';
import { checkInputs } from './inputs.ts';

export type CommandCall = { inputs?: JsonObject; dryRun?: boolean; timeoutS?: number; runAgain?: boolean };

/** The run that carries out a command, in its declared mode. A dry run of a change can only tighten that. */
export const commandRun = (wanted: string, { inputs = {}, dryRun, timeoutS, runAgain }: CommandCall): Run => {
  const command = findCommand(wanted);
  const { id, name, extension, folder, paths } = command;
  const approved = approvedScriptOf(folder);
  const file = approved ?? command.script;
  // We wrote an approved script, as UTF-8, whatever its first lines say.
  const script = approved ? readText(approved) : readScript(file);
  const engine = command.engine ?? declaredEngine(readScript(command.script)) ?? command.usualEngine;
  const run: Run = {
    script,
    mode: dryRun && command.mode === 'modify' ? 'dry_run' : command.mode,
    title: command.title ?? name,
    inputs: checkInputs(id, command.inputs, inputs),
    engine: engine === 'cpython' ? 'cpython' : 'ironpython',
    timeoutS,
    runAgain,
  };
  const wrapped = wrap(run, 'command', {
    script: file,
    paths,
    conditions: command.conditions,
    declared: Object.fromEntries(Object.entries(command.inputs).map(([input, { type }]) => [input, type])),
    has_result: approved !== undefined,
    builtins: {
      __commandpath__: folder,
      __commandname__: name,
      __commandbundle__: path.basename(folder),
      __commandextension__: extension,
      __shiftclick__: false,
      __forceddebugmode__: false,
    },
  });
  return run.mode === 'dry_run' ? withDiff(wrapped) : wrapped;
};

const readScript = (file: string): string => decodeScript(readFileSync(file), file);
