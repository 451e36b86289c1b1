// The script engine: one Python process for the host's whole life, as in Revit.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import * as lossless from 'lossless-json';
import { compact } from './json.mjs';
import { rewriteTimes } from './outcome.mjs';
import { revit } from './state.mjs';

let engine;
let wasKept = true;

const start = () => {
  const [program, ...flags] = revit.python;
  const runner = path.join(import.meta.dirname, 'fixtures', 'runner.py');
  const child = spawn(program, [...flags, runner], { stdio: ['pipe', 'pipe', 'inherit'] });
  return { child, replies: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
};

/** Gives `script_result` as the runner's JSON text, `output`, `error`, and `changes` if it started a transaction. */
export const runInEngine = async ({ script, inputs, engine: name, timeout_s }, request, document) => {
  if (!revit.python || revit.instant) return { inputs_seen: compact(inputs) };
  engine ??= start();
  // Numbers keep their spelling on the way through the host.
  const spelled = rewriteTimes(lossless.parse(request.line).params.inputs ?? {});
  const job = {
    ...{ script, inputs: compact(spelled), engine: name, timeout_s, generation: revit.generation },
    ...{ documents: revit.documents, target: document?.key, active: revit.active?.key },
    ...{ undo_last: !wasKept, echo: request.directive.echo },
  };
  const ascii = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  engine.child.stdin.write(`${JSON.stringify(job).replace(/[^ -~]/g, ascii)}\n`);
  const { value } = await engine.replies.next();
  if (!value) throw new Error('The script engine has ended.');
  return JSON.parse(value);
};

/** The rollback happens as the next script starts, which no script can tell. */
export const settleInEngine = (isKept) => {
  wasKept = isKept;
};
