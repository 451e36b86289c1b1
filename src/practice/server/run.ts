import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { askPerson } from '../../approvals/ask.ts';
import { unframe } from '../../frame/unframe.ts';
import { asFailure, errorMessage, Failure } from '../../platform/errors.ts';
import { isJsonObject, type JsonObject, parsePythonJson, stringifyJson } from '../../platform/json.ts';
import { splitIdComment } from '../../records/id-comment.ts';
import { POLICIES, type Policy } from '../../settings/agent-settings.ts';
import { afterRollback, decide, guardError, personsVerdict, type RunError, type Verdict } from '../guard/verdict.ts';
import type { RunParams } from '../methods/params.ts';
import type { DocumentReference, Executed } from '../session.ts';
import { type RunFolder, startRecord, writeRecord } from './records.ts';
import { currentSettings, type PracticeHost } from './state.ts';

export type RunRequest = RunParams & {
  request_id: string | null;
  /** For a caller that has had a person approve the call: policy `ask` then keeps the changes without asking again. */
  isApproved?: boolean;
};

export type RunResponse = JsonObject & RunFolder & Verdict & { result: unknown };

const MAX_INLINE_RESULT = 262_144;

/** Waits for its turn, runs the script inside the guard and records it. Throws a Failure only if it did not run. */
export const runScript = async (host: PracticeHost, request: RunRequest): Promise<RunResponse> => {
  const queuedAt = performance.now();
  try {
    return await host.queue.take(`running "${request.title}"`, request.start_timeout_s, () =>
      run(host, request, queuedAt),
    );
  } catch (error) {
    const { type, message, details } = asFailure(error);
    if (details.outcome !== 'not_run') throw error;
    const folder = recordRequest(request, currentSettings(host).engine);
    writeRecord(folder, 'response.json', {
      ...heading(folder, request),
      status: 'not_run',
      decision: 'not_run',
      error: { type, message },
    });
    throw new Failure(type, message, { ...details, ...folder });
  }
};

const run = async (host: PracticeHost, request: RunRequest, queuedAt: number): Promise<RunResponse> => {
  const startedAt = performance.now();
  const settings = currentSettings(host);
  const { script, mode, title, workspace, timeout_s, engine = settings.engine } = request;
  const document = await host.session('find', request.document);
  if (mode === 'modify' && settings.policy === 'readonly') {
    throw new Failure(
      'policy_readonly',
      'The policy is "readonly", so modify runs are refused. Send a query or a dry run.',
    );
  }
  const folder = recordRequest(request, engine);
  const head = {
    ...heading(folder, request),
    document: document.title,
    document_key: document.key,
    document_path: document.path,
  };

  let executed: Executed | undefined;
  let verdict: Verdict;
  try {
    const job = { script, inputsJson: stringifyJson(request.inputs), engine, workspace, timeout_s };
    executed = await host.session('execute', document.key, `Agent: ${title}`, job);
    const policy = stricter(settings.policy, currentSettings(host).policy);
    const decided = decide(mode, policy === 'ask' && request.isApproved ? 'auto' : policy, executed);
    if (!decided) writeRecord(folder, 'response.json', { ...head, status: 'pending', decision: 'awaiting_approval' });
    verdict = decided ?? (await askToKeep(host, request, document, executed));
  } catch (error) {
    verdict = { status: 'error', decision: 'rolled_back', error: hostError(error) };
  }
  const closed_documents = await host.session('settle', verdict.decision === 'committed' ? folder.run_id : undefined);

  const { python, sys_version } = host.opened;
  const resultJson = executed?.resultJson ?? 'null';
  const isLarge = resultJson.length > MAX_INLINE_RESULT;
  const result_path = isLarge ? path.join(folder.run_dir, 'result.json') : undefined;
  const elapsed_ms = Math.round(performance.now() - startedAt);
  const response = {
    ...head,
    ...afterRollback(verdict, executed?.leftovers ?? 0),
    exit_code: 0,
    changes: executed?.changes,
    ...executed?.report,
    closed_documents,
    unclosed_documents: [],
    result: isLarge ? null : parsePythonJson(resultJson),
    result_truncated: isLarge,
    result_path,
    engine: { requested: engine, implementation: 'cpython', python, sys_version },
    elapsed_ms,
    timings_ms: { queue_wait: Math.round(startedAt - queuedAt), total: elapsed_ms },
    practice: true,
  };
  try {
    if (result_path) writeFileSync(result_path, resultJson);
    writeRecord(folder, 'response.json', response);
    return response;
  } catch (error) {
    const warnings = [executed?.report.warnings ?? [], `The run's record is incomplete: ${errorMessage(error)}`].flat();
    return { ...response, warnings };
  }
};

const stricter = (a: Policy, b: Policy): Policy => (POLICIES.indexOf(a) < POLICIES.indexOf(b) ? a : b);

const hostError = (error: unknown): RunError => guardError('host_error', asFailure(error).message);

const heading = (folder: RunFolder, { request_id, mode, title }: RunRequest): RunFolder & JsonObject => ({
  ...folder,
  request_id,
  mode,
  title,
});

const recordRequest = (request: RunRequest, defaultEngine: string): RunFolder => {
  const {
    title,
    mode,
    engine = defaultEngine,
    inputs,
    workspace = null,
    timeout_s,
    request_id,
    document = null,
  } = request;
  return startRecord(request.script, { title, mode, engine, inputs, workspace, timeout_s, request_id, document });
};

/** Like Revit's prompt, it has no time limit and holds every other request up. */
const askToKeep = async (
  host: PracticeHost,
  { title, script, inputs, request_id, client }: RunRequest,
  document: DocumentReference,
  { changes, report }: Executed,
): Promise<Verdict> => {
  host.queue.doing = `waiting for a person to keep or discard "${title}" (in the console, or: pyrevit-tui approvals)`;
  const warnings = Array.isArray(report.failures) ? report.failures.map(({ description }) => description) : [];
  const facts = {
    Document: `${document.title} (practice host)`,
    Changes: String(changes.summary),
    Warnings: [...new Set(warnings)].join(' '),
    Caution: host.rehearsal.workshared ? 'In a workshared model, Discard may not take the change out again.' : '',
  };
  const own = unframe(splitIdComment(script).script, inputs);
  const { choice } = await askPerson(
    {
      ...{
        kind: 'keep_discard',
        title,
        request_id: request_id ?? undefined,
        client,
        facts,
        changes,
        source: own.script,
      },
      arguments: isJsonObject(own.inputs) && Object.keys(own.inputs).length > 0 ? own.inputs : undefined,
    },
    { expiresInMs: Number.POSITIVE_INFINITY },
  );
  return personsVerdict(choice === 'yes');
};
