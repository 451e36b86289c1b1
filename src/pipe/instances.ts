import { readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { listFolder } from '../platform/files.ts';
import { practiceAgentFolder, pyrevitAgentFolder } from '../platform/paths.ts';
import { isAlive, type ProcessFacts, processFacts, processTag } from '../platform/processes.ts';
import { pipeExists } from './connect.ts';

const instanceSchema = z.looseObject({
  pid: z.int().positive(),
  pipe: z.string().regex(/^pyrevit-agent-\d{1,10}(-[0-9a-f]{32})?$/),
  revit_version: z.coerce.string(),
  revit_build: z.string().optional().catch(undefined),
  started: z.string().optional().catch(undefined),
  clone: z.string().optional().catch(undefined),
  clone_path: z.string().optional().catch(undefined),
});

/** A running pyRevit host, or our practice host. */
export type Host = {
  pid: number;
  /** Names the process for good, though its pid may be used again. */
  tag: string;
  pipe: string;
  /** Revit's year, or `practice`. */
  version: string;
  practice: boolean;
  /** Later hosts take several connections, record their prompt, and may ask a question before a run has a folder. */
  later: boolean;
  runsFolder: string;
  /** The instance file as written. */
  instance: z.infer<typeof instanceSchema>;
};

export type Registration =
  | { file: string; state: 'live'; host: Host }
  | { file: string; state: 'stale' | 'unreadable' | 'no_pipe'; reason: string };

const START_SLACK_MS = 2000;
const LATER_FIELDS = ['attached', 'per_launch', 'clone_path', 'config_root'];

/** Every live host, newest first. Registrations that are provably stale are deleted, as pyRevit's own client does. */
export const discoverHosts = async (): Promise<Host[]> => {
  const registrations = await scanInstances();
  for (const { file, state } of registrations) if (state === 'stale') removeStale(file);
  return registrations
    .flatMap((registration) => (registration.state === 'live' ? registration.host : []))
    .sort((a, b) => Date.parse(b.instance.started ?? '') - Date.parse(a.instance.started ?? '') || a.pid - b.pid);
};

/** What each instance file amounts to. Changes nothing and opens no pipe. */
export const scanInstances = (): Promise<Registration[]> =>
  Promise.all([...scanFolder(pyrevitAgentFolder(), false), ...scanFolder(practiceAgentFolder(), true)]);

export const isLater = (instance: Host['instance']): boolean => LATER_FIELDS.some((field) => field in instance);

export const describeHost = ({ practice, version, pid }: Pick<Host, 'practice' | 'version' | 'pid'>): string =>
  `${practice ? 'the practice host' : `Revit ${version}`} (pid ${pid})`;

const scanFolder = (agentFolder: string, practice: boolean): Promise<Registration>[] =>
  listFolder(path.join(agentFolder, 'instances'))
    .filter((name) => /\.json$/i.test(name))
    .map((name) => examine(path.join(agentFolder, 'instances', name), practice));

const verified = new Map<string, { modified: number; host: Host }>();

const examine = async (file: string, practice: boolean): Promise<Registration> => {
  const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const known = verified.get(file);
  if (known?.modified === modified && isAlive(known.host.tag)) return { file, state: 'live', host: known.host };
  verified.delete(file);

  const instance = await readInstance(file, modified);
  if (!instance) return { file, state: 'unreadable', reason: 'it is not a whole instance file' };
  const facts = processFacts(instance.pid);
  const registered = Date.parse(instance.started ?? '');
  // Linux works a start time out from today's clock. A clock step must not unseat a practice host, so its pipe decides.
  const isInDoubt = practice && process.platform === 'linux' && (facts?.startedAt ?? 0) > registered + START_SLACK_MS;
  const reason = isInDoubt ? undefined : whyStale(facts, registered, practice);
  if (reason) return { file, state: 'stale', reason: `process ${instance.pid} ${reason}` };

  const host: Host = {
    pid: instance.pid,
    tag: processTag(instance.pid),
    pipe: instance.pipe,
    version: practice ? 'practice' : instance.revit_version,
    practice,
    later: practice || isLater(instance),
    runsFolder: path.join(file, '..', '..', 'runs'),
    instance,
  };
  if (facts?.name && facts.startedAt && registered && !isInDoubt) verified.set(file, { modified, host });
  else if (!(await pipeAppears(host.pipe))) return { file, state: 'no_pipe', reason: `${host.pipe} is not there` };
  return { file, state: 'live', host };
};

const whyStale = (facts: ProcessFacts | undefined, registered: number, practice: boolean): string | undefined => {
  if (!facts) return 'has ended';
  if (!practice && facts.name && facts.name.toLowerCase() !== 'revit') return `is now ${facts.name}, not Revit`;
  return (facts.startedAt ?? 0) > registered + START_SLACK_MS ? 'started after the file was written' : undefined;
};

/** The host writes the file in place, so a new one of a live process gets a moment to become whole. */
const readInstance = async (file: string, modified: number): Promise<Host['instance'] | undefined> => {
  for (let tries = 0; ; tries++) {
    try {
      return instanceSchema.parse(JSON.parse(readFileSync(file, 'utf8').trimStart()));
    } catch {
      const mayBeWriting = Math.abs(Date.now() - modified) < 1000 && processFacts(Number(path.parse(file).name));
      if (!mayBeWriting || tries === 3) return undefined;
      await sleep(50);
    }
  }
};

/** The pipe is absent for a moment between connections. */
const pipeAppears = async (pipe: string): Promise<boolean> => {
  for (let tries = 1; !pipeExists(pipe); tries++) {
    if (tries === 3) return false;
    await sleep(300);
  }
  return true;
};

const removeStale = (file: string): void => {
  try {
    rmSync(file, { force: true });
  } catch {
    // It is left out of the result either way.
  }
};
