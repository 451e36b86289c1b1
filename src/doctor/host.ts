// One running host: its pipe, its session and its model.

import * as z from 'zod';
import { cloneOf } from '../knowledge/loaded-clone.ts';
import { pipeExists } from '../pipe/connect.ts';
import { describeHost, type Host } from '../pipe/instances.ts';
import { asFailure, type Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Entry } from '../requests/entry.ts';
import { readHistory } from '../requests/history.ts';
import type { Caller } from '../requests/job.ts';
import { readEntry } from '../requests/journal.ts';
import { perform } from '../requests/perform.ts';
import { queueAt } from '../requests/queue.ts';
import { readSighting } from '../requests/sightings.ts';
import { verdictOf } from '../requests/verdict.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import { policyInForce } from '../settings/in-force.ts';
import { type Check, fault, note, ok, warning } from './check.ts';
import { explainRefusal } from './refusals.ts';
import { noPipe } from './revit.ts';

const MAY_BE_IN_USE = ['revit_busy', 'pipe_error'];
const HISTORY_BUDGET_MS = 200;
const MAX_LOOKED = 100;

const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);

const contextSchema = z.object({
  document: z.object({ title: text, is_read_only: flag, in_session: flag }).optional().catch(undefined),
  agent: z
    .object({ policy: text, reckless: flag, session: z.object({ state: text }).optional().catch(undefined) })
    .catch({}),
  scripting: z
    .object({ default_engine: z.string(), engines: z.record(z.string(), z.object({ available: flag })) })
    .optional()
    .catch(undefined),
});

type Context = z.infer<typeof contextSchema>;

/** A host that an agent is using is left alone. Any other is asked twice, briefly, in a way that never waits in line. */
export const checkHost = async (caller: Caller, host: Host): Promise<Check[]> =>
  (await walk(caller, host)).map((check) => ({ ...check, pid: host.pid }));

const walk = async (caller: Caller, host: Host): Promise<Check[]> => {
  const glance = async (method: string, params?: JsonObject): Promise<JsonObject> =>
    (await perform(caller, { kind: 'call', at: { host }, method, params, glance: true })).response;
  const checks: Check[] = [];
  try {
    if (queueAt(host).length > 0) return inUse(host);
    const { pid } = await glance('ping');
    if (pid !== host.pid) return [explainRefusal('wrong_pipe_server', host)];
    checks.push(ok('pipe', 'pipe_answers', `A test request to ${describeHost(host)} was answered.`));
    if (queueAt(host).length > 0) return [...checks, ...inUse(host)];
    // `keep_changes` leaves the user's edits to be reported to the agent.
    const context = contextSchema.parse(await glance('get_context', { keep_changes: true, start_timeout_s: 1 }));
    return [...checks, ...checkModel(context), ...checkGuards(context, host)];
  } catch (error) {
    return [...checks, ...(await explain(asFailure(error), host))];
  }
};

const explain = async ({ type, message, details }: Failure, host: Host): Promise<Check[]> => {
  if (queueAt(host).length > 0) return inUse(host);
  const foreign = MAY_BE_IN_USE.includes(type) ? await foreignRun(host) : undefined;
  if (foreign) {
    const summary = `Another program's run (${foreign.runId}) is under way, so ${describeHost(host)} could not be asked.`;
    return [
      warning('pipe', 'foreign_run', summary, {
        detail: message,
        fix: 'Answer any prompt in Revit, or let the run end.',
      }),
    ];
  }
  if (type !== 'revit_busy' || details.outcome !== 'not_sent') return [explainRefusal(type, host, message)];
  return [pipeExists(host.pipe) ? explainRefusal('pipe_taken', host) : noPipe(host.pid)];
};

/** A host runs one script at a time, so only the newest run of another program can be holding it. */
const foreignRun = async ({ practice }: Host): Promise<Entry | undefined> => {
  let looked = 0;
  for (const entry of await readHistory(HISTORY_BUDGET_MS)) {
    if (!entry.owner && entry.practice === practice) return entry.outcome === 'running' ? entry : undefined;
    if (entry.outcome === 'answered' || ++looked > MAX_LOOKED) break;
  }
  return undefined;
};

/** What the request that has the turn has met says as much as asking would. */
const inUse = (host: Host): Check[] => {
  const [id = ''] = queueAt(host);
  const entry = readEntry(id);
  const { trouble } = readSighting(host);
  if (trouble && entry?.failure === trouble.type) return [explainRefusal(trouble.type, host, trouble.message)];
  const summary = `Request ${id} is using ${describeHost(host)}, so it was not asked. ${entry ? verdictOf(entry).sentence : ''}`;
  return [note('pipe', 'host_in_use', summary.trim())];
};

const checkModel = ({ document, agent }: Context): Check[] => {
  const session = agent.session ? [ok('session', 'session_active', 'An agent session is active.')] : [];
  if (!document)
    return [...session, fault('model', 'no_document', 'No model is open.', { fix: 'Open a model in Revit.' })];
  const detail = document.title;
  if (document.in_session === false) {
    const fix = 'Switch to a model of the session, or add this one in the agent panel in Revit.';
    return [
      fault('session', 'document_not_in_session', 'The active model is not in the agent session.', { detail, fix }),
    ];
  }
  return [
    ...session,
    document.is_read_only
      ? warning('model', 'document_read_only', 'The active model is read-only.', {
          detail,
          fix: 'Open it for editing, to change it.',
        })
      : ok('model', 'document_open', 'A model is open.', { detail }),
  ];
};

const checkGuards = ({ agent, scripting }: Context, host: Host): Check[] => {
  const checks: Check[] = [];
  const config = host.practice ? undefined : readAgentConfig(cloneOf(host));
  if (policyInForce().max_policy === 'ask' && agent.policy === 'auto') {
    const summary = 'The office policy requires Keep/Discard, but the policy here is auto, so every change is refused.';
    checks.push(fault('policy', 'policy_over_cap', summary, { fix: 'Run pyrevit-tui configs agent policy ask' }));
  } else if (agent.policy && config && !config.unreadable && agent.policy !== config.policy) {
    const summary = `Revit uses policy ${agent.policy}, though ${config.file.path} says ${config.policy}.`;
    const fix =
      'Restart Revit. If they still differ, it reads another config: look in the root of the clone that it loads.';
    checks.push(warning('policy', 'policy_differs', summary, { fix }));
  } else if (agent.policy) checks.push(ok('policy', 'host_policy', `Its policy is ${agent.policy}.`));
  if (agent.reckless) {
    const fix = 'Run pyrevit-tui configs agent reckless disable';
    checks.push(warning('policy', 'reckless', 'Reckless mode is on: scripts run with no timeout.', { fix }));
  }
  if (scripting?.engines[scripting.default_engine]?.available === false) {
    const fix = `Run pyrevit-tui configs agent engine ${scripting.default_engine === 'cpython' ? 'ironpython' : 'cpython'}`;
    checks.push(
      fault('policy', 'engine_unavailable', `The default engine, ${scripting.default_engine}, cannot load.`, { fix }),
    );
  }
  return checks;
};
