import os from 'node:os';
import { discoverHosts, type Host } from '../../pipe/instances.ts';
import { selectHost } from '../../pipe/select.ts';
import { asFailure } from '../../platform/errors.ts';
import { version } from '../../platform/version.static.ts';
import type { Caller } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import { readSighting } from '../../requests/sightings.ts';
import { isGateRefusal } from '../refusals.ts';
import { AUTOMATION_PROBES } from './automation-probes.ts';
import { FRAME_PROBES } from './frame-probes.ts';
import { HOST_PROBES } from './host-probes.ts';
import { asWord, type Bench, conform, Mismatch, type Probe, Skip } from './probe.ts';
import { RUN_PROBES } from './run-probes.ts';
import * as shapes from './shapes.ts';
import { WORKFLOW_PROBES } from './workflow-probes.ts';

export type Finding = {
  name: string;
  state: 'ok' | 'differs' | 'skipped';
  why?: string;
  request_id?: string;
  ms?: number;
};

/** Fit to attach to a bug: versions, our own words and request ids, and nothing of the model or the user. */
export type LiveReport = { passed: boolean; practice: boolean; versions: Record<string, string>; findings: Finding[] };

type Options = { client: string; revit?: string; signal?: AbortSignal; onFinding?: (finding: Finding) => void };

const PROBES = [...HOST_PROBES, ...RUN_PROBES, ...FRAME_PROBES, ...AUTOMATION_PROBES, ...WORKFLOW_PROBES];

// After these, each further probe would only wait as long to say the same.
const HOST_IS_GONE =
  /^(no_revit|revit_busy|revit_died|no_answer|run_hung|paused\w*|session_inactive|document_changed|cancelled)$/;

/** Tries each host method and each script of ours, with queries and dry runs only. Throws if the host cannot be asked at all. */
export const selfTest = async ({ client, revit, signal, onFinding }: Options): Promise<LiveReport> => {
  const host = selectHost(await discoverHosts(), revit);
  const callerFor = (tool: string): Caller => ({ client, tool, signal, pauseLimitMs: 0 });
  const job = { kind: 'call', at: { host }, method: 'get_context', params: { keep_changes: true } } as const;
  const { response, requestId } = await perform(callerFor('get_context'), job);
  const findings: Finding[] = [];
  const add = (finding: Finding): void => {
    findings.push(finding);
    onFinding?.(finding);
  };

  let context: Bench['context'] | undefined;
  let stopped: string | undefined;
  try {
    context = conform(shapes.context, response);
    add({ name: 'get_context', state: 'ok' });
  } catch (error) {
    add({ name: 'get_context', ...judge(error), request_id: requestId });
  }
  const target = { host, document: readSighting(host).context?.document };
  for (const probe of PROBES) {
    if (!context || stopped) {
      add({ name: probe.name, state: 'skipped', why: stopped ?? 'it depends on get_context' });
      continue;
    }
    const { failure, ...finding } = await attempt(probe, { caller: callerFor(probe.tool), target, context });
    if (HOST_IS_GONE.test(failure ?? '')) stopped = `the test stopped at ${failure}`;
    add(finding);
  }
  const passed = findings.every(({ state }) => state !== 'differs');
  return { passed, practice: host.practice, versions: versionsOf(host, context), findings };
};

const attempt = async (probe: Probe, bench: Bench): Promise<Finding & { failure?: string }> => {
  const { name } = probe;
  const why = probe.skip?.(bench);
  if (why) return { name, state: 'skipped', why };
  let lastRequest: string | undefined;
  const onSubmit = (id: string): void => {
    lastRequest = id;
  };
  const start = performance.now();
  try {
    await probe.attempt({ ...bench, caller: { ...bench.caller, onSubmit } });
    return { name, state: 'ok', ms: Math.round(performance.now() - start) };
  } catch (error) {
    return { name, ...judge(error), request_id: lastRequest, failure: asFailure(error).type };
  }
};

const judge = (error: unknown): Pick<Finding, 'state' | 'why'> => {
  if (error instanceof Mismatch) return { state: 'differs', why: error.message };
  if (error instanceof Skip) return { state: 'skipped', why: error.message };
  const { type, details } = asFailure(error);
  return isGateRefusal(type)
    ? { state: 'skipped', why: 'the lock or a policy forbids it' }
    : { state: 'differs', why: `It failed with ${asWord(type)} (${details.outcome ?? 'after the reply'}).` };
};

const versionsOf = (host: Host, context: Bench['context'] | undefined): Record<string, string> => ({
  'pyrevit-tui': version,
  node: process.versions.node,
  system: `${os.type()} ${os.release()} ${os.arch()}`,
  revit: `${asWord(host.version)}, build ${asWord(context?.revit.build)}, ${asWord(context?.revit.language)}`,
  pyrevit: asWord(context?.pyrevit.version),
  engine: `${asWord(context?.scripting.default_engine)} ${asWord(context?.scripting.default_python)}`,
  policy: asWord(context?.agent.policy),
  features:
    [host.later && 'later host', context?.agent.session && 'sessions'].filter(Boolean).join(', ') || 'first release',
});
