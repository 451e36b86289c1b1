import { readFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../../platform/decode.ts';
import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import type { Run } from '../../requests/host-calls.ts';
import { approvedScriptOf } from '../buttons/store.ts';
import { declaredCoding } from '../python-text.ts';
import { wrap } from '../wrap.ts';
import { findCommand } from './catalog.ts';
import { checkInputs } from './inputs.ts';

export type CommandCall = { inputs?: JsonObject; dryRun?: boolean; timeoutS?: number; runAgain?: boolean };

/** The run that carries out a command, in its declared mode. A dry run of a change can only tighten that. */
export const commandRun = (wanted: string, { inputs = {}, dryRun, timeoutS, runAgain }: CommandCall): Run => {
  const command = findCommand(wanted);
  const { id, name, extension, folder, paths } = command;
  const approved = approvedScriptOf(folder);
  const file = approved ?? command.script;
  const script = readScript(file);
  const run: Run = {
    script,
    mode: dryRun && command.mode === 'modify' ? 'dry_run' : command.mode,
    title: command.title ?? name,
    inputs: checkInputs(id, command.inputs, inputs),
    engine: command.wantsCPython || /^.*#! ?python3/.test(readScript(command.script)) ? 'cpython' : 'ironpython',
    timeoutS,
    runAgain,
  };
  return wrap(run, 'command', {
    script: file,
    paths,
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
};

/** Python's rule: a BOM, else the coding line, else UTF-8. */
const readScript = (file: string): string => {
  const bytes = readFileSync(file);
  const coding = declaredCoding(bytes.toString('latin1', 0, 1000))?.toLowerCase();
  if (!coding || /^(utf|ascii)/.test(coding) || bytes[0] === 0xef) return decodeText(bytes, file);
  const label = coding.replace(/^latin[-_]?/, 'latin').replace(/^(iso)[-_]?(\d+)[-_]/, '$1-$2-');
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure('bad_encoding', `${file} cannot be read as ${coding}, which it declares. Save it as UTF-8.`);
  }
};
