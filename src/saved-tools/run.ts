import type { Approver } from '../approvals/approver.ts';
import type { Question } from '../approvals/question.ts';
import { describeDocument } from '../pipe/documents.ts';
import { describeHost, type Host } from '../pipe/instances.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import type { Address, Caller, Consent, Mode, Run, Target } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import type { Result } from '../requests/result.ts';
import { checkArguments } from './arguments.ts';
import { getTool, shortRevision } from './catalog.ts';
import type { Definition } from './definition.ts';
import { toolFacts } from './review.ts';
import type { SavedTool } from './store-files.ts';

export type RunChoices = { args?: JsonObject; dryRun?: boolean; timeoutS?: number; runAgain?: boolean };

/** `tool` is as `getTool` gave it. The run is refused if that is no longer the active revision. */
export type ToolRun = RunChoices & { tool: SavedTool; at: Address };

const DEFAULT_TIMEOUT_S = 600;

/** Host process and revision. In memory only, because any script could forge a file. */
const confirmed = new Set<string>();

/** Verifies the tool, checks the arguments, gets a yes where one is due, and runs exactly the text that was verified. */
export const runTool = async (caller: Caller, call: ToolRun, approver: Approver): Promise<Result> => {
  const tool = getTool(call.tool.name, call.tool.revision);
  const run = runOf(tool, call);
  const approval = async (target: Target | undefined): Promise<Consent | undefined> => {
    if (!target) return undefined;
    const key = `${target.host.tag} ${tool.revision}`;
    const isFirst = !confirmed.has(key);
    if (!isFirst && (run.mode !== 'modify' || (await revitWillAsk(caller, target.host)))) return undefined;
    const question = { ...describeRun(tool, run.mode, target, isFirst), client: caller.client, arguments: run.inputs };
    const awaitYes = approver(question, { binding: [key, target.document, run.timeoutS] });
    return async (requestId, signal): Promise<string> => {
      const channel = await awaitYes(requestId, signal);
      confirmed.add(key);
      return channel;
    };
  };
  // The waits for a yes and for a turn can be long enough for the tool to be deleted or replaced.
  const beforeSend = (): void => void getTool(tool.name, tool.revision);
  const result = await perform(caller, {
    ...run,
    kind: 'run',
    at: call.at,
    access: 'saved_tool',
    approval,
    beforeSend,
  });
  const warning = result.entry.host && untestedYear(tool, result.entry.host);
  if (!warning) return result;
  const warnings = [...result.run.warnings, warning];
  return { ...result, response: { ...result.response, warnings }, run: { ...result.run, warnings } };
};

/** The source goes as it is, with no wrapper, so that the run record shows what was approved. */
export const runOf = (
  tool: Definition,
  { args = {}, dryRun, timeoutS = DEFAULT_TIMEOUT_S, runAgain }: RunChoices,
): Run => ({
  script: tool.code,
  mode: modeOf(tool, dryRun),
  title: `${tool.name} ${shortRevision(tool.revision)}`,
  inputs: checkArguments(tool, args),
  engine: tool.engine,
  timeoutS,
  runAgain,
  needsDocument: true,
  privateInputs: true,
  features: modeOf(tool, dryRun) === 'dry_run' ? { diff: true } : undefined,
});

const modeOf = (tool: Pick<SavedTool, 'mode'>, dryRun: boolean = false): Mode => {
  if (tool.mode === 'read') return 'query';
  return dryRun ? 'dry_run' : 'modify';
};

/** Whether Revit itself says that a person will get Keep/Discard. When it does not say, we ask. */
const revitWillAsk = async (caller: Caller, host: Host): Promise<boolean> => {
  const params = { keep_changes: true, start_timeout_s: 2 };
  const glance = perform(caller, { kind: 'call', at: { host }, method: 'get_context', params, glance: true });
  const agent = (await glance.catch(() => undefined))?.response.agent;
  // Under `readonly` the host refuses the run, so there is nothing to approve.
  return isJsonObject(agent) && (agent.policy === 'ask' || agent.policy === 'readonly') && agent.reckless !== true;
};

const describeRun = (tool: SavedTool, mode: Mode, target: Target, isFirst: boolean): Question => {
  const { host, document } = target;
  const caution = untestedYear(tool, host);
  return {
    kind: 'saved_tool',
    title: `${mode === 'dry_run' ? 'Preview' : 'Run'} the tool ${tool.name}`,
    facts: {
      'This run': mode === 'modify' ? 'changes the model' : 'is rolled back afterwards',
      In: describeHost(host),
      Document: document ? describeDocument(document) : 'the one that is active when it starts',
      'Why ask': isFirst ? 'first run of this revision here' : 'Revit may commit without Keep/Discard',
      ...toolFacts(tool),
      ...(caution && { Caution: caution }),
    },
    source: tool.code,
  };
};

const untestedYear = (
  { name, testedRevitYears: years }: SavedTool,
  host: Pick<Host, 'practice' | 'version'>,
): string | undefined =>
  host.practice || years.length === 0 || years.includes(Number(host.version))
    ? undefined
    : `${name} was tested in Revit ${years.join(', ')}, not in ${host.version}.`;
