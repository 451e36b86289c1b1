import type { Approver } from '../approvals/approver.ts';
import type { Question } from '../approvals/question.ts';
import { describeHost, type Host } from '../pipe/instances.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { aimAtDocument } from '../requests/active-target.ts';
import { type Aim, callHost, type Mode, type Run, runScript } from '../requests/host-calls.ts';
import type { Target } from '../requests/host-courier.ts';
import type { Answer, Caller } from '../requests/request.ts';
import { checkArguments } from './arguments.ts';
import { getTool, shortRevision } from './catalog.ts';
import { consentFor } from './consent.ts';
import type { Definition } from './definition.ts';
import { toolFacts } from './review.ts';
import type { SavedTool } from './store-files.ts';

export type RunChoices = { args?: JsonObject; dryRun?: boolean; timeoutS?: number; runAgain?: boolean };

/** `tool` is as `getTool` gave it. The run is refused if that is no longer the active revision. */
export type ToolRun = RunChoices & { tool: SavedTool; aim: Aim };

const DEFAULT_TIMEOUT_S = 600;

/** Host process and revision. In memory only, because any script could forge a file. */
const confirmed = new Set<string>();

/** Verifies the tool, checks the arguments, gets a yes where one is due, and runs exactly the text that was verified. */
export const runTool = async (caller: Caller, call: ToolRun, approver: Approver): Promise<Answer> => {
  const tool = getTool(call.tool.name, call.tool.revision);
  // The waits for a yes and for a turn can be long enough for the tool to be deleted or replaced.
  const recheck = (): void => void getTool(tool.name, tool.revision);
  const run: Run = { ...runOf(tool, call), access: 'saved_tool', privateInputs: true, recheck };
  const { mode, inputs } = run;
  let target: Target;
  try {
    target = await findTarget(caller, call.aim);
  } catch (error) {
    return runScript(caller, () => Promise.reject(error), run);
  }

  const key = `${target.host.tag} ${tool.revision}`;
  const isFirst = !confirmed.has(key);
  if (isFirst || (mode === 'modify' && !(await revitWillAsk(caller, target.host)))) {
    const intent = { tool: caller.tool, access: 'saved_tool', host: target.host, mode } as const;
    const question = { ...describeRun(tool, mode, target, isFirst), client: caller.client, arguments: inputs };
    const awaitYes = consentFor(intent, approver, question, { binding: [key, target.document, run.timeoutS] });
    run.consent = async (requestId, signal): Promise<string> => {
      const channel = await awaitYes(requestId, signal);
      confirmed.add(key);
      return channel;
    };
  }
  const answer = await runScript(caller, target, run);
  const warning = untestedYear(tool, target.host);
  if (!warning) return answer;
  const warnings = [answer.response.warnings ?? [], warning].flat();
  return { ...answer, response: { ...answer.response, warnings } };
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
});

export const modeOf = (tool: Pick<SavedTool, 'mode'>, dryRun: boolean = false): Mode => {
  if (tool.mode === 'read') return 'query';
  return dryRun ? 'dry_run' : 'modify';
};

/** Every saved tool needs an open document, as a change does. */
const findTarget = async (caller: Caller, aim: Aim): Promise<Target> => {
  const resolve = (found: Aim): Target | Promise<Target> => (typeof found === 'function' ? found() : found);
  const target = await resolve(aim);
  return target.document ? target : resolve(aimAtDocument(caller, String(target.host.pid), undefined, 'modify'));
};

/** Whether Revit itself says that a person will get Keep/Discard. When it does not say, we ask. */
const revitWillAsk = async (caller: Caller, host: Host): Promise<boolean> => {
  const params = { keep_changes: true, start_timeout_s: 2 };
  const glance = callHost(caller, { host }, 'get_context', params, { glance: true });
  const agent = (await glance.catch(() => undefined))?.response.agent;
  // Under `readonly` the host refuses the run, so there is nothing to approve.
  return isJsonObject(agent) && (agent.policy === 'ask' || agent.policy === 'readonly') && agent.reckless !== true;
};

const describeRun = (tool: SavedTool, mode: Mode, target: Target, isFirst: boolean): Omit<Question, 'kind'> => {
  const { host, document = 'the one that is active when it starts' } = target;
  const caution = untestedYear(tool, host);
  return {
    title: `${mode === 'dry_run' ? 'Preview' : 'Run'} the tool ${tool.name}`,
    facts: {
      'This run': mode === 'modify' ? 'changes the model' : 'leaves the model as it is',
      In: describeHost(host),
      Document: typeof document === 'string' ? document : document.title + (document.path && ` (${document.path})`),
      'Why ask': isFirst ? 'first run of this revision here' : 'Revit may commit without Keep/Discard',
      ...toolFacts(tool),
      ...(caution && { Caution: caution }),
    },
    source: tool.code,
  };
};

const untestedYear = ({ name, testedRevitYears: years }: SavedTool, host: Host): string | undefined =>
  host.practice || years.length === 0 || years.includes(Number(host.version))
    ? undefined
    : `${name} was tested in Revit ${years.join(', ')}, not in ${host.version}.`;
