// What goes into a support bundle by default.
import os from 'node:os';
import { clientStatus } from '../clients/status.ts';
import { scanInstances } from '../pipe/instances.ts';
import { version } from '../platform/version.static.ts';
import type { Entry } from '../requests/entry.ts';
import { readHistory } from '../requests/history.ts';
import { eventsOf } from '../requests/journal.ts';
import { verdictOf } from '../requests/verdict.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import { findClone } from '../settings/clone.ts';
import { policyInForce, policyLabels } from '../settings/in-force.ts';
import { readSettings } from '../settings/own.ts';
import type { Check } from './check.ts';
import { cloneVersion } from './pyrevit.ts';

const RECENT_REQUESTS = 200;
const HISTORY_BUDGET_MS = 2000;

/** The fix for a client may name a project's folder, which comes from that client's config. */
export const withoutDetail = ({ detail: _, fix, ...check }: Check): Check =>
  check.link === 'clients' ? check : { ...check, fix };

export const systemFacts = (): object => ({
  'pyrevit-tui': version,
  node: process.versions.node,
  system: `${os.type()} ${os.release()} ${os.arch()}`,
  variables: Object.keys(process.env).filter((name) => /^PYREVIT_/i.test(name)),
});

export const settingsFacts = (): object => {
  const clone = findClone();
  const { file, pinsFile: _, unreadable, problems, ...agent } = readAgentConfig();
  return {
    pyrevit: clone && { version: cloneVersion(clone.path), found_by: clone.source },
    agent: { ...(unreadable ? {} : agent), file: pick(file, 'source', 'locked'), problems: problems.length },
    own: pick(readSettings(), 'data_days', 'verdict_days', 'retry_seconds', 'confirm_tokens', 'saved_tools_only'),
    policy: { labels: policyLabels(), ...pick(policyInForce(), 'allow_tools', 'deny_tools') },
  };
};

export const hostFacts = async (): Promise<object[]> =>
  (await scanInstances()).map((registration) => {
    if (registration.state !== 'live') return { state: registration.state };
    const { host } = registration;
    return {
      state: 'live',
      ...pick(host, 'pid', 'version', 'later'),
      ...pick(host.instance, 'revit_build', 'started'),
    };
  });

export const clientFacts = (): object[] =>
  clientStatus().map((row) => pick(row, 'client', 'installed', 'state', 'pyrevit_entry'));

export const recentRequests = async (): Promise<object[]> => {
  const recent: object[] = [];
  for (const entry of await readHistory(HISTORY_BUDGET_MS)) {
    if (recent.push(requestFacts(entry)) === RECENT_REQUESTS) break;
  }
  return recent;
};

export const requestStory = (entry: Entry): object => ({
  ...requestFacts(entry),
  timeline: eventsOf(entry.id).map((event) => ({
    at: new Date(event.at).toISOString(),
    event: event.event,
    ...('type' in event && pick(event, 'type')),
    ...('outcome' in event && pick(event, 'outcome')),
    ...('reason' in event && pick(event, 'reason')),
    ...('attempt' in event && pick(event, 'attempt')),
  })),
});

/** Titles are written by agents, and name rooms, people and projects. */
const requestFacts = (entry: Entry): object => ({
  request_id: entry.requestId,
  submitted: new Date(entry.at).toISOString(),
  ms: entry.endedAt && Math.round(entry.endedAt - entry.at),
  ...pick(
    entry,
    'client',
    'tool',
    'method',
    'mode',
    'practice',
    'outcome',
    'waiting',
    'failure',
    'digest',
    'recovered',
  ),
  host: entry.host && pick(entry.host, 'pid', 'version', 'app'),
  verdict: verdictOf(entry).sentence,
});

const pick = <T extends object>(from: T, ...names: (keyof T)[]): object =>
  Object.fromEntries(names.map((name) => [name, from[name]]));
