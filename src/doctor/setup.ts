import type { ClientId } from '../clients/names.ts';
import { type Change, installedClients, planInstall } from '../clients/plan.ts';
import { clientStatus } from '../clients/status.ts';
import { asFailure, type Failure } from '../platform/errors.ts';
import { changeAgentSetting } from '../requests/loosening.ts';
import { type AgentConfig, readAgentConfig } from '../settings/agent-config.ts';
import {
  type AgentKey,
  type AgentSettings,
  type AgentValue,
  isLooser,
  type Policy,
} from '../settings/agent-settings.ts';
import { type AgentChange, setAgentConfig } from '../settings/change-agent-config.ts';
import { findClone } from '../settings/clone.ts';
import { readSetupRecord, updateSetupRecord } from '../settings/setup-record.ts';
import { refuseSystem } from './account.ts';
import type { Check } from './check.ts';

export const DATA_NOTICE =
  "Whatever an agent reads from a model (names, parameter values, images) is sent to that agent's model provider. " +
  "Check this against your projects' confidentiality rules. Scripts and results are also kept on this machine, in plain text.";

/** With `unattended`, no person reads the plan, so what the user has tightened since an earlier setup stays. */
export type SetupOptions = { clients?: ClientId[]; revit?: string; policy?: Policy; unattended?: boolean };

export type SetupPlan = {
  clone?: string;
  configFile: string;
  /** In the order in which they are set. None for the practice host, or with no sign of pyRevit. */
  settings: [AgentKey, AgentValue][];
  clients: Change[];
  /** What is left as the user made it: keys of pyRevit's config, and clients. */
  kept: { what: AgentKey | ClientId; why: string }[];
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
export const planSetup = ({ clients = installedClients(), revit, policy, unattended }: SetupOptions): SetupPlan => {
  refuseSystem('setup');
  const hint = { year: revit };
  const clone = findClone(hint)?.path;
  const config = readAgentConfig(hint);
  const { file } = config;
  // A config made before pyRevit is installed would keep the machine's from ever seeding it.
  const hasPyrevit = revit !== 'practice' && (clone !== undefined || file.readFrom !== undefined);
  const wanted: SetupPlan['settings'] = policy
    ? [
        ['policy', policy],
        ['enabled', true],
      ]
    : [['enabled', true]];
  const settings = hasPyrevit ? wanted : [];
  const kept = unattended ? [...tightened(config, settings), ...unregistered(clients)] : [];
  const isOpen = (name: string): boolean => !kept.some(({ what }) => what === name);
  return {
    clone,
    configFile: file.path,
    settings: settings.filter(([key]) => isOpen(key)),
    clients: planInstall(clients.filter(isOpen), { revit }),
    kept,
  };
};

const tightened = (config: AgentConfig, wanted: SetupPlan['settings']): SetupPlan['kept'] => {
  const before: Partial<AgentSettings> = readSetupRecord();
  return wanted.flatMap(([key, to]) => {
    const [earlier, now] = [before[key], { ...config, ...config.unpinned }[key]];
    if (config.unreadable || earlier === undefined || now === undefined) return [];
    if (!isLooser(key, earlier, now) || !isLooser(key, to, now)) return [];
    const command = key === 'enabled' ? 'enable' : `${key} ${to}`;
    return {
      what: key,
      why: `pyRevit: ${key} stays ${now}, as it was set after an earlier setup. To change it: pyrevit-tui configs agent ${command}`,
    };
  });
};

const unregistered = (clients: ClientId[]): SetupPlan['kept'] => {
  const before = readSetupRecord().clients;
  return clientStatus({ clients: clients.filter((client) => before.includes(client)) })
    .filter(({ state }) => state === 'not_registered')
    .map(({ client, title }) => ({
      what: client,
      why: `${title}: the entry was removed after an earlier setup, and stays so. To bring it back: pyrevit-tui mcp install ${client}`,
    }));
};

/** Notes what this setup leaves, against which the next one tells what the user has tightened. */
export const recordSetup = (settings: SettingOutcome[], clients: Change[], revit: string | undefined): void => {
  const set = settings.flatMap((outcome) => ('error' in outcome ? [] : [[outcome.key, outcome.to]]));
  const found = readAgentConfig({ year: revit });
  const registered = clients.filter(({ action }) => action !== 'fail').map(({ client }) => client);
  updateSetupRecord((record) => {
    const now = found.unpinned?.policy ?? found.policy;
    return {
      policy: record.policy && isLooser('policy', record.policy, now) ? record.policy : now,
      ...Object.fromEntries(set),
      clients: [...new Set([...record.clients, ...registered])],
    };
  });
};

/** Stops at a refusal, so that the host is never switched on under another policy than the one asked for. */
export const applySettings = async ({ settings }: SetupPlan, revit: string | undefined): Promise<SettingOutcome[]> => {
  const outcomes: SettingOutcome[] = [];
  for (const [key, to] of settings) {
    try {
      // Switching the host on is what setup is for, and no news.
      const hint = { year: revit };
      outcomes.push(
        await (key === 'enabled' ? setAgentConfig(key, to, hint) : changeAgentSetting('cli', key, to, hint)),
      );
    } catch (error) {
      return [...outcomes, { key, to, error: asFailure(error) }];
    }
  }
  return outcomes;
};

/** A fault that no setup could have mended, such as Revit being closed, is only the next step. */
export const failsSetup = ({ state, code }: Check, { kept }: SetupPlan): boolean => {
  const isChosen = /^(host|agent)_disabled$/.test(code) && kept.some(({ what }) => what === 'enabled');
  return state === 'fault' && !NEXT_STEPS.includes(code) && !isChosen;
};
