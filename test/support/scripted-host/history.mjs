import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stamp } from './folders.mjs';
import { double, indented } from './json.mjs';
import { blankOutcome, changeSet } from './outcome.mjs';
import { hex } from './state.mjs';

/**
 * Writes finished runs, oldest first and ending now, as if another program had sent them. `response(index)` is laid
 * over each record. Gives `{run_id, run_dir, request_id}` for each.
 */
export const writeRunFolders = (sandbox, count, { generation = 'S', everyMs = 30_000, response } = {}) => {
  const now = Date.now();
  return Array.from({ length: count }, (_, index) => {
    const time = new Date(now - (count - index) * everyMs);
    const [run_id, request_id] = [hex(12), generation === 'R' ? undefined : `req-${hex(12)}`];
    const run_dir = path.join(sandbox.pyrevit, 'agent', 'runs', `${stamp(time)}-${run_id}`);
    const record = {
      ...{ run_id, run_dir, request_id, mode: 'query', title: `Run ${index}`, status: 'ok', decision: 'rolled_back' },
      ...{ ...blankOutcome('ironpython'), changes: changeSet({}), result: index, elapsed_ms: 12 },
      ...response?.(index),
    };
    const { title, mode } = record;
    const request = {
      title,
      mode,
      engine: 'ironpython',
      inputs: {},
      workspace: null,
      timeout_s: double(300),
      request_id,
    };
    const files = {
      'script.py': `result = ${index}\n`,
      'request.json': indented(request),
      'response.json': indented(record),
    };
    mkdirSync(run_dir, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(path.join(run_dir, name), text);
      utimesSync(path.join(run_dir, name), time, time);
    }
    utimesSync(run_dir, time, time);
    return { run_id, run_dir, request_id };
  });
};
