import path from 'node:path';
import { compact, isObject, parse } from './json.mjs';
import { since } from './state.mjs';

const inlineLimit = 262_144;
const outputLimit = 65_536;

export const door = (id) => ({ id, category: 'Doors', name: '0915 x 2134mm', class: 'FamilyInstance' });

export const blankOutcome = (engine) => {
  const python = engine === 'cpython' ? '3.12.3' : '2.7.12';
  return {
    exit_code: 0,
    changes: null,
    failures: [],
    dialogs: [],
    blocked: [],
    closed_documents: [],
    unclosed_documents: [],
    warnings: [],
    output_truncated: false,
    output: '',
    result: null,
    result_truncated: false,
    engine: { requested: engine, implementation: engine, python, sys_version: `${python} (scripted)` },
    error: null,
  };
};

/** Counts are exact and samples stop at 50. An added or modified element may be given as a bare id. */
export const changeSet = ({ added = [], modified = [], deleted = [], ...given }) => {
  const describe = (element) => (typeof element === 'object' ? element : door(element));
  const by_category = {};
  for (const { category } of [...added, ...modified].map(describe)) {
    by_category[category ?? '(no category)'] = (by_category[category ?? '(no category)'] ?? 0) + 1;
  }
  const changes = {
    added_count: added.length,
    modified_count: modified.length,
    deleted_count: deleted.length,
    transactions: added.length + modified.length + deleted.length > 0 ? ['Set mark'] : [],
    by_category,
    added: added.slice(0, 50).map(describe),
    modified: modified.slice(0, 50).map(describe),
    deleted: deleted.slice(0, 50),
    ...given,
  };
  const summary = `${changes.added_count} added, ${changes.modified_count} modified, ${changes.deleted_count} deleted`;
  return since('D') ? { summary, added_families: [], ...changes } : changes;
};

export const errorOf = (error) => {
  if (!error) return null;
  const { type, message = 'The script failed.', ...rest } = typeof error === 'string' ? { type: error } : error;
  const traceback = `Traceback (most recent call last):\n  File "<agent-script>", line 1, in <module>\n${type}: ${message}\n`;
  return { type, message, traceback: /^[A-Z]/.test(type) ? traceback : null, ...rest };
};

export const printed = (output = '') => ({
  output_truncated: output.length > outputLimit,
  output: output.slice(0, outputLimit),
});

/** A large result goes to result.json as the runner wrote it. An inline one is parsed again, which quotes NaN. */
export const deliverResult = (outcome, folder) => {
  const text = runnerText(outcome);
  if (text.length <= inlineLimit) {
    const quoted = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g, (all, bare) =>
      bare ? `"${bare}"` : all,
    );
    return { result: rewriteTimes(parse(quoted)), result_truncated: false };
  }
  if (!outcome.lose_record) folder.write('result.json', text);
  return { result: null, result_truncated: true, result_path: path.join(folder.run_dir, 'result.json') };
};

/** R and S parse what looks like a time, and write it out again in their own zone. */
export const rewriteTimes = (value) => {
  if (since('D')) return value;
  if (Array.isArray(value)) return value.map(rewriteTimes);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, rewriteTimes(each)]));
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\dT[\d:.]{8,}[+-]\d\d:\d\d$/.test(value)) return value;
  return new Date(value).toISOString().replace(/(\.000)?Z/, '+00:00');
};

const runnerText = ({ result, result_text, rows, nan, echo, inputs_seen, script_result = 'null' }) => {
  const row = (_, index) => `{"id": ${index + 1}, "name": "Tür ${index}", "ratio": ${nan && !index ? 'NaN' : 0.36}}`;
  const given = rows ? `[${Array.from({ length: rows }, row).join(', ')}]` : compact(result);
  const text = result_text ?? (echo ? inputs_seen : given) ?? script_result;
  if (since('D')) return text;
  return text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
};
