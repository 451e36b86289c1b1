import type { ClientId } from '../clients/names.ts';
import { type Change, installedClients, planInstall } from '../clients/plan.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import type { AgentKey, AgentValue, Policy } from '../settings/agent-settings.ts';
import { type AgentChange, setAgentConfig } from '../settings/change-agent-config.ts';
import { findClone } from '../settings/clone.ts';
import { runsAsSystem } from './account.ts';
import type { Check } from './check.ts';

export const DATA_NOTICE =
  "Whatever an agent reads from a model (names, parameter values, images) is sent to that agent's model provider. " +
  "Check this against your projects' confidentiality rules. Scripts and results are also kept on this machine, in plain text.";

export type SetupOptions = { clients?: ClientId[]; revit?: string; policy?: Policy };

export type SetupPlan = {
  clone?: string;
  configFile: string;
  /** In the order in which they are set. None for the practice host, or with no sign of pyRevit. */
  settings: [AgentKey, AgentValue][];
  clients: Change[];
};

export type SettingOutcome = AgentChange | { key: AgentKey; to: AgentValue; error: Failure };

// What is left to do in Revit after a setup that went well, or from an unattended one.
const NEXT_STEPS = [
  'revit_closed',
  'practice_closed',
  'no_such_revit',
  'not_reloaded',
  'stale_instance',
  'no_document',
  'no_session',
  'session_paused',
  'document_not_in_session',
  'host_not_ready',
  'pipe_taken',
  'revit_busy',
  'ssh_logon',
];

/** Writes nothing. */
export const planSetup = ({ clients = installedClients(), revit, policy }: SetupOptions): SetupPlan => {
  if (runsAsSystem()) {
    throw new Failure(
      'system_account',
      "This runs as SYSTEM, whose profile is nobody's. Run setup as each user, such as from a logon script.",
    );
  }
  const hint = { year: revit };
  const clone = findClone(hint)?.path;
  const { file } = readAgentConfig(hint);
  // A config made before pyRevit is installed would keep the machine's from ever seeding it.
  const hasPyrevit = revit !== 'practice' && (clone !== undefined || file.readFrom !== undefined);
  const wanted: SetupPlan['settings'] = policy
    ? [
        ['policy', policy],
        ['enabled', true],
      ]
    : [['enabled', true]];
  return { clone, configFile: file.path, settings: hasPyrevit ? wanted : [], clients: planInstall(clients, { revit }) };
};

/** Stops at a refusal, so that the host is never switched on under another policy than the one asked for. */
export const applySettings = async ({ settings }: SetupPlan, revit: string | undefined): Promise<SettingOutcome[]> => {
  const outcomes: SettingOutcome[] = [];
  for (const [key, to] of settings) {
    try {
      outcomes.push(await setAgentConfig(key, to, { year: revit }));
    } catch (error) {
      return [...outcomes, { key, to, error: asFailure(error) }];
    }
  }
  return outcomes;
};

/** A fault that no setup could have mended, such as Revit being closed, is only the next step. */
export const failsSetup = ({ state, code }: Check): boolean => state === 'fault' && !NEXT_STEPS.includes(code);
