import { mkdirSync, rmdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { requireDocument, targetOf } from './documents.mjs';
import { runInEngine, settleInEngine } from './engine.mjs';
import { createRunFolder } from './folders.mjs';
import { double, indented } from './json.mjs';
import { blankOutcome, changeSet, deliverResult, errorOf, printed, rewriteTimes } from './outcome.mjs';
import { invalid, oneOf, optional, required, seconds } from './params.mjs';
import { sessionStatus } from './sessions.mjs';
import { note, Refusal, revit, since } from './state.mjs';
import { reach, stopAt } from './steering.mjs';

export const readRun = (params) => ({
  script: required(params, 'script'),
  mode: oneOf(params, 'mode', ['query', 'dry_run', 'modify'], 'query'),
  title: cleaned(optional(params, 'title', 'string', 'Agent run'), 200),
  engine: oneOf(params, 'engine', ['ironpython', 'cpython'], 'ironpython'),
  inputs: rewriteTimes(since('D') ? optional(params, 'inputs', 'object', {}) : (params.inputs ?? {})),
  workspace: checkWorkspace(optional(params, 'workspace', 'string', null)),
  timeout_s: seconds(params, 'timeout_s', 300),
  document: since('D') ? optional(params, 'document', 'string', null) : undefined,
  reason: since('K') ? cleaned(optional(params, 'reason', 'string', null), 300) : undefined,
});

export const executeRun = async (run, request) => {
  const { directive } = request;
  const document = admit(run, request);
  const policyBefore = revit.policy;
  if (directive.settings_prompt && since('D')) await stopAt('hold', request);

  const began = performance.now();
  const { folder, heading } = openRecord(run, request, document);
  const about = {
    run_id: folder.run_id,
    run_dir: folder.run_dir,
    document: document?.title ?? null,
    path: document?.path,
  };
  const exportsDir = since('K') && revit.records && path.join(folder.run_dir, 'exports');
  if (exportsDir) mkdirSync(exportsDir);
  folder.write('agent_entry.py', '# Bootstrap of the scripted host.\n');

  note('started', request, about);
  reach('after_start', request);
  if (directive.delay_ms) await sleep(directive.delay_ms);
  if (directive.hung && since('D')) {
    request.abandon(
      new Refusal('run_hung', 'The script is still blocked.', {
        run_id: folder.run_id,
        request_id: heading.request_id,
      }),
    );
  }
  if (directive.hold || directive.hung) await stopAt('hold', request);

  const ran = await runInEngine(run, request, document);
  // What the test says of a run stands in for the script's own doing, unless the script failed.
  const outcome = ran.error ? ran : { ...ran, ...directive, output: (ran.output ?? '') + (directive.output ?? '') };
  const changes = changesOf(run, outcome, document);
  const policies = [policyBefore, revit.policy];
  const pend = () =>
    folder.write('response.json', indented({ ...heading, status: 'pending', decision: 'awaiting_approval' }));
  const verdict = {
    ...(await decide({ run, request, document, changes, error: outcome.error, policies, pend })),
    ...directive.response,
  };
  const isKept = ['committed', 'partially_committed'].includes(verdict.decision);
  settleInEngine(isKept);
  if (isKept) note('committed', request, about);
  reach('after_commit', request);
  if (directive.record_delay_ms) await sleep(directive.record_delay_ms);

  if (exportsDir) rmdirSync(exportsDir);
  const { dialogs = [], failures = [], blocked = [], warnings = [] } = directive;
  const elapsed_ms = Math.round(performance.now() - began);
  const record = {
    ...{ ...heading, approval: undefined, status: undefined, decision: undefined, ...blankOutcome(run.engine) },
    ...{ changes, dialogs, failures, blocked, warnings, ...printed(outcome.output) },
    ...deliverResult(outcome, folder),
    elapsed_ms,
    ...(since('D') && { timings_ms: { queue_wait: Math.round(began - request.arrived), total: elapsed_ms } }),
    ...(since('K') && { ...sessionFacts(run, document), document_key: document?.key ?? null }),
    ...(since('K') && { document_path: document?.path ?? null, opened_documents: [] }),
    ...verdict,
  };
  if (directive.lose_record) record.warnings = [...warnings, 'The run record could not be written.'];
  else folder.write('response.json', indented(record));
  note('finished', request, {
    ...about,
    status: record.status,
    decision: record.decision,
    script_ms: ran.script_ms,
    traced: ran.traced,
    type: record.error?.type,
  });
  return record;
};

/** The trace that S and later hosts leave of a run that they dropped. Gives what the error's data gains. */
export const recordNotRun = (run, request, { type, message }) => {
  const { folder, heading } = openRecord(run, request, null);
  folder.write(
    'response.json',
    indented({ ...heading, status: 'not_run', decision: 'not_run', error: { type, message } }),
  );
  return { run_id: folder.run_id, run_dir: folder.run_dir };
};

const admit = ({ mode, engine }, request) => {
  const document = targetOf(request);
  if (mode === 'modify' && revit.policy === 'readonly') throw new Refusal('policy_readonly', 'The policy is readonly.');
  if (mode === 'modify') requireDocument(document);
  if (mode !== 'query' && document?.read_only) throw new Refusal('document_read_only', 'The document is read-only.');
  if (engine === 'cpython' && !revit.cpython) throw new Refusal('engine_unavailable', 'The clone has no CPython.');
  return document;
};

const openRecord = (run, request, document) => {
  const { script, title, mode, engine, inputs, workspace, timeout_s } = run;
  const request_id = since('S') ? (request.id?.toString() ?? null) : undefined;
  const folder = createRunFolder();
  folder.write('script.py', script);
  const resolved = { title, mode, engine, inputs, workspace, timeout_s: double(timeout_s), request_id };
  folder.write(
    'request.json',
    indented({ ...resolved, document: run.document, ...(since('K') && sessionFacts(run, document)) }),
  );
  return { folder, heading: { run_id: folder.run_id, run_dir: folder.run_dir, request_id, mode, title } };
};

const sessionFacts = ({ reason }, document) => ({
  reason,
  session_id: sessionStatus().id,
  document: document?.title ?? null,
});

const changesOf = ({ mode }, { changes = mode === 'query' ? null : { modified: [412877] } }, document) =>
  document ? changeSet(changes ?? {}) : { added_count: 0, modified_count: 0, deleted_count: 0, transactions: [] };

const decide = async ({ run: { mode }, request, document, changes, error, policies, pend }) => {
  const { prompt } = request.directive;
  const changed = changes.added_count + changes.modified_count + changes.deleted_count > 0;
  const failure = error ?? (mode === 'query' && changed && 'query_modified_model');
  if (failure) return { status: 'error', decision: 'rolled_back', error: errorOf(failure) };
  if (!document) return { status: 'ok', decision: 'no_document' };
  if (mode !== 'query' && !changed) return { status: 'ok', decision: 'no_changes' };
  if (mode !== 'modify') return { status: 'ok', decision: 'rolled_back' };
  if (policies.includes('readonly'))
    return { status: 'rejected', decision: 'rolled_back', error: errorOf('policy_readonly') };
  if (!prompt && !policies.includes('ask')) return { approval: 'auto', status: 'ok', decision: 'committed' };

  if (since('D')) pend();
  reach('at_prompt', request);
  const choice = prompt && prompt !== 'wait' ? prompt : await stopAt('prompt', request, since('K') && request.gone);
  if (choice === 'keep') return { approval: 'user', status: 'ok', decision: 'committed' };
  if (choice === 'discard') return { approval: 'user', status: 'rejected', decision: 'discarded' };
  return { status: 'rejected', decision: 'discarded_caller_gone' };
};

const cleaned = (text, most) => (since('D') && text ? text.replace(/\p{Cc}/gu, ' ').slice(0, most) : text);

const checkWorkspace = (folder) => {
  if (folder === null) return null;
  if (since('D') && /^[\\/]{2}/.test(folder)) throw invalid("'workspace' cannot be a network or device path.");
  if (path.isAbsolute(folder) && statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw invalid("'workspace' must be the absolute path of an existing folder.");
};
