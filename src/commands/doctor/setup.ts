import { clientsNamed } from '../../clients/table.ts';
import type { Check, Diagnosis } from '../../doctor/check.ts';
import { diagnose } from '../../doctor/diagnose.ts';
import {
  applySettings,
  DATA_NOTICE,
  failsSetup,
  planSetup,
  recordSetup,
  type SettingOutcome,
  type SetupPlan,
} from '../../doctor/setup.ts';
import { Failure } from '../../platform/errors.ts';
import type { Policy } from '../../settings/agent-settings.ts';
import { carryOut } from '../clients-edit.ts';
import { atTerminal, confirm } from '../input.ts';
import { EXIT, print, printFailure, printJson, tell } from '../output.ts';
import { formatCheck } from './checks.ts';

type Options = { yes?: true; policy?: Policy; revit?: string; force?: true; json?: true };

export const setup = async (names: string[], { yes, policy, force, json, ...options }: Options): Promise<void> => {
  const revit = options.revit?.trim().toLowerCase();
  const plan = planSetup({
    clients: names.length > 0 ? clientsNamed(names) : undefined,
    revit,
    policy,
    unattended: yes,
  });
  (json ? tell : print)(`${describePlan(plan, revit)}\n\n${DATA_NOTICE}\n`);
  if (!yes && !atTerminal())
    throw new Failure('terminal_required', 'Nothing was changed. To do this unattended, add --yes.');
  if (!yes && !(await confirm('Go on?'))) throw new Failure('declined', 'Nothing was changed.');

  const settings = await applySettings(plan, revit);
  for (const outcome of settings) {
    if ('error' in outcome) printFailure(outcome.error);
    else if (!json) print(describeSetting(outcome));
  }
  const clients = await carryOut(plan.clients, { force: force ?? (yes && false), json });
  recordSetup(settings, clients, revit);
  if (!json) print([...plan.kept.map(({ why }) => why), ''].join('\n'));
  const diagnosis = await diagnose({
    client: 'cli',
    revit: revit ?? '',
    onCheck: json ? undefined : (check): void => print(formatCheck(check)),
  });
  const blocker = diagnosis.checks.find((check) => failsSetup(check, plan));
  const done = !process.exitCode && !blocker;
  if (json)
    printJson({
      done,
      notice: DATA_NOTICE,
      clone: plan.clone,
      settings,
      clients,
      kept: plan.kept,
      doctor: diagnosis,
    });
  else print(`\n${closing(done, blocker, diagnosis, plan)}`);
  if (!done) process.exitCode ||= EXIT.failed;
};

const describePlan = ({ clone, configFile, settings, clients, kept }: SetupPlan, revit: string | undefined): string =>
  [
    revit === 'practice'
      ? 'pyRevit is left alone.'
      : clone
        ? `pyRevit is in ${clone}`
        : "pyRevit's folder was not found.",
    ...(clients.length + kept.length === 0 ? ['No MCP client was found. Name one to register it anyway.'] : []),
    'Setup will:',
    ...settings.map(
      ([key, to]) => `  ${key === 'enabled' ? 'switch the agent host on' : `set ${key} to ${to}`} in ${configFile}`,
    ),
    ...clients.map(
      ({ title, file, action }) =>
        `  ${action === 'keep' ? 'stay registered' : 'register'} with ${title}${file ? ` in ${file}` : ''}`,
    ),
    '  run the doctor',
  ].join('\n');

const describeSetting = ({ key, to, changed, takesEffect }: Exclude<SettingOutcome, { error: Failure }>): string =>
  `pyRevit: ${key} is ${to}${changed ? `. It takes effect ${takesEffect}.` : ' already.'}`;

const closing = (
  done: boolean,
  blocker: Check | undefined,
  { first }: Diagnosis,
  { clients, kept }: SetupPlan,
): string => {
  if (blocker) return `Setup is not finished: ${blocker.summary}\nFix: ${blocker.fix}`;
  if (!done) return 'Setup is not finished: see the error above.';
  const restart =
    clients.length > 0
      ? 'Restart your MCP client, and ask it about the model.'
      : kept.length === 0 && 'Install an MCP client, and run setup again.';
  return ['Setup is done. Next:', first?.fix, restart].filter(Boolean).join('\n  ');
};
