// What the header shows. It is read from files alone: a host's pipe belongs to the agents.
import path from 'node:path';
import type { PendingApproval } from '../../approvals/question.ts';
import { cloneOf } from '../../knowledge/loaded-clone.ts';
import { discoverHosts, type Host } from '../../pipe/instances.ts';
import { asFailure } from '../../platform/errors.ts';
import { watchFolder } from '../../platform/files.ts';
import { practiceAgentFolder, pyrevitAgentFolder } from '../../platform/paths.ts';
import { type Entry, isOpen } from '../../requests/entry.ts';
import { watchHistory } from '../../requests/feed.ts';
import { LOOSEN } from '../../requests/kinds.ts';
import { isPaused } from '../../requests/pause.ts';
import { queueAt } from '../../requests/queue.ts';
import { readSighting, type Sighting, sightingsFolder } from '../../requests/sightings.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { type AgentConfig, readAgentConfig } from '../../settings/agent-config.ts';
import type { CloneHint } from '../../settings/clone.ts';
import { policyLabels } from '../../settings/in-force.ts';
import { redraw } from '../shell/store.ts';
import { ageOf } from '../text/times.ts';

export type HostState = { host: Host; sighting: Sighting; queue: string[] };

type Status = {
  isKnown: boolean;
  hosts: HostState[];
  config?: AgentConfig;
  restrictions: string[];
  /** Why the settings or the hosts could not be read. */
  problem?: string;
  isPaused: boolean;
  approvals: PendingApproval[];
  /** Requests that have not ended, and those that ended badly while the console was open, by id. */
  open: Map<string, Entry>;
  alarms: Map<string, Entry>;
};

export const status: Status = {
  isKnown: false,
  hosts: [],
  restrictions: [],
  isPaused: false,
  approvals: [],
  open: new Map(),
  alarms: new Map(),
};

const POLL_MS = 2000;
const GATHER_MS = 50;
const MOST_ALARMS = 50;

const entryListeners = new Set<(entries: Entry[]) => void>();
const statusListeners = new Set<() => void>();
let seen = '';
let leadingRevit: Host | undefined;

export const onEntries = (listener: (entries: Entry[]) => void): void => void entryListeners.add(listener);

export const onStatus = (listener: () => void): (() => void) => {
  statusListeners.add(listener);
  return (): void => void statusListeners.delete(listener);
};

/** Returns the functions that stop it. */
export const watchStatus = (): (() => void)[] => {
  let timer: NodeJS.Timeout | undefined;
  const soon = (): void => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = undefined;
      void refreshStatus();
    }, GATHER_MS);
  };
  const instances = [pyrevitAgentFolder(), practiceAgentFolder()].map((folder) => path.join(folder, 'instances'));
  const stopHistory = watchHistory((entries) => {
    for (const entry of entries) track(entry);
    for (const listener of entryListeners) listener(entries);
    soon();
    redraw();
  });
  return [stopHistory, ...[...instances, sightingsFolder()].map((folder) => watchFolder(folder, soon, POLL_MS))];
};

/** Redraws only if something differs. */
export const refreshStatus = async (): Promise<void> => {
  try {
    const hosts = await discoverHosts();
    status.hosts = hosts
      .toSorted(inOrder)
      .map((host) => ({ host, sighting: readSighting(host), queue: queueAt(host) }));
    leadingRevit = hosts.find(({ practice }) => !practice);
    status.isPaused = isPaused();
    status.restrictions = policyLabels();
    status.config = readAgentConfig(cloneHint());
    status.problem = undefined;
  } catch (error) {
    status.problem = asFailure(error).message;
  }
  status.isKnown = true;
  const now = JSON.stringify({ ...status, approvals: undefined }, (key, value) =>
    key === 'at' ? [value, ageOf(value)] : value,
  );
  if (now === seen) return;
  seen = now;
  for (const listener of statusListeners) listener();
  redraw();
};

export const nameOf = (host: Host): string => {
  const hasTwin = status.hosts.some((other) => other.host.version === host.version && other.host.pid !== host.pid);
  return `${host.practice ? 'Practice host' : `Revit ${host.version}`}${hasTwin ? ` (${host.pid})` : ''}`;
};

/** The clone that the running Revit has loaded decides which config is in force. */
export const cloneHint = (): CloneHint | undefined => {
  return leadingRevit && cloneOf(leadingRevit);
};

/** By year, so that none changes its place when another starts. */
const inOrder = (a: Host, b: Host): number =>
  +a.practice - +b.practice || a.version.localeCompare(b.version) || a.pid - b.pid;

const track = (entry: Entry): void => {
  const isNews = status.open.delete(entry.id) || (entry.endedAt ?? 0) >= performance.timeOrigin;
  if (isOpen(entry)) status.open.set(entry.id, entry);
  // What the person at this console loosened is no news to them.
  const isLoosening = entry.method === LOOSEN && entry.outcome === 'answered' && entry.client !== 'console';
  if (verdictOf(entry).tone !== 'alarm' && !isLoosening) status.alarms.delete(entry.id);
  else if (isNews && status.alarms.size < MOST_ALARMS) status.alarms.set(entry.id, entry);
};
