import { existsSync } from 'node:fs';
import path from 'node:path';
import { asFailure } from '../platform/errors.ts';
import { type Config, readConfig, readsMark, rejectedSyntax } from './config.ts';
import { isOurs, isSwitchedOff, type Launch, readLaunch, startsWindowsFromWsl } from './entry.ts';
import { CLIENT_IDS, type ClientId } from './names.ts';
import { findOverrides } from './overrides/find.ts';
import { describeOverride, type Override, type Registered } from './overrides/override.ts';
import { isOnPath } from './places.ts';
import { CLIENTS, type Client, isInstalled, placesOf } from './table.ts';

/** Worst first. A scope has the state of its worst file. */
const STATES = [
  'broken',
  'paths_gone',
  'switched_off',
  'overridden',
  'other_install',
  'registered',
  'not_registered',
] as const;

export type FileStatus = {
  file: string;
  state: (typeof STATES)[number];
  /** The cause and the one fix, in every state but `registered` and `not_registered`. */
  problem?: string;
  line?: number;
  /** Whether the file has an entry by our name, and whether that starts this install. */
  registered: boolean;
  ours: boolean;
  command?: string;
  script?: string;
  revit?: string;
  /** Whether pyRevit's own server, `pyrevit`, is registered in this file. */
  pyrevit_entry: boolean;
  /** The client's settings that keep a sound entry from its agents, here or in another folder. */
  overrides: Override[];
};

export type ClientStatus = Pick<FileStatus, 'problem' | 'registered' | 'pyrevit_entry'> & {
  /** `incomplete`: one of the files that the client may read lacks the entry, such as a new profile's. */
  state: FileStatus['state'] | 'incomplete';
  client: ClientId;
  title: string;
  scope: 'user' | 'project';
  installed: boolean;
  /** The files that exist, and those that install would make. */
  files: FileStatus[];
};

/** A row for each client's user scope, and with `project` one for its files in that folder. Only reads. */
export const clientStatus = (options: { project?: string; clients?: readonly ClientId[] } = {}): ClientStatus[] =>
  (options.clients ?? CLIENT_IDS).flatMap((id) => {
    const installed = isInstalled(CLIENTS[id]);
    const user = scopeStatus(id, installed, 'user', options.project);
    if (options.project === undefined || !CLIENTS[id].project) return [user];
    const project = scopeStatus(id, installed, 'project', options.project);
    // In the home folder some project files are the user files.
    return project.files.some(({ file }) => user.files.some((own) => own.file === file)) ? [user] : [user, project];
  });

const scopeStatus = (id: ClientId, installed: boolean, scope: ClientStatus['scope'], folder?: string): ClientStatus => {
  const project = scope === 'project' ? folder : undefined;
  const client = CLIENTS[id];
  const install = `pyrevit-tui mcp install ${id}${project === undefined ? '' : ' --project'}`;
  const places = placesOf(client, project).filter(({ file, isTarget }) => isTarget || existsSync(file));
  const files = places.map(({ file }) => fileStatus(id, { file, scope, folder }, install));
  const [worst] = files.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
  const mayLack = worst?.state === 'registered' && !client.merges;
  const lacking = mayLack && files.find((file, index) => !file.registered && places[index]?.isTarget);
  return {
    client: id,
    title: client.title,
    scope,
    installed,
    state: lacking ? 'incomplete' : (worst?.state ?? 'not_registered'),
    problem: lacking
      ? `${client.title} also reads ${lacking.file}, which has no entry. Run: ${install}`
      : worst?.problem,
    registered: files.some((file) => file.registered),
    pyrevit_entry: files.some((file) => file.pyrevit_entry),
    files,
  };
};

const fileStatus = (id: ClientId, place: Omit<Registered, 'entry'>, install: string): FileStatus => {
  const [client, file] = [CLIENTS[id], place.file];
  try {
    const config = readConfig(client, file);
    const launch = readLaunch(config.entry);
    const verdict = judge(client, config, launch, install);
    const { entry } = config;
    const overrides = entry && verdict.state === 'registered' ? findOverrides(id, { ...place, entry }) : [];
    const here = overrides.find(({ elsewhere }) => !elsewhere);
    return {
      file,
      ...(here ? { state: 'overridden', problem: `${describeOverride(client.title, here)} ${here.fix}` } : verdict),
      overrides,
      registered: config.entry !== undefined,
      ours: isOurs(launch),
      command: launch?.command,
      script: launch?.script,
      revit: launch?.revit,
      pyrevit_entry: 'pyrevit' in config.servers,
    };
  } catch (error) {
    const { message: problem, details } = asFailure(error);
    const line = typeof details.line === 'number' ? details.line : undefined;
    return {
      file,
      state: 'broken',
      problem,
      line,
      registered: false,
      ours: false,
      pyrevit_entry: false,
      overrides: [],
    };
  }
};

type Verdict = Pick<FileStatus, 'state' | 'problem' | 'line'>;

const judge = (client: Client, config: Config, launch: Launch | undefined, install: string): Verdict => {
  const { file, entry } = config;
  const rejected = rejectedSyntax(client, config);
  if (rejected) return { state: 'broken', problem: rejected.message, line: rejected.line };
  if (!entry) return { state: 'not_registered' };
  if (!readsMark(client, config.mark))
    return { state: 'broken', problem: `${client.title} cannot read the encoding of ${file}. Run: ${install}` };
  if (startsWindowsFromWsl(launch?.command))
    return { state: 'other_install', problem: `${file} starts the Windows server, as it should from WSL.` };
  const gone = [launch?.command, launch?.script].find((word) => word !== undefined && isGone(word));
  if (gone) return { state: 'paths_gone', problem: `${file} starts ${gone}, which is gone. Run: ${install}` };
  if (isSwitchedOff(entry))
    return { state: 'switched_off', problem: `The entry in ${file} is switched off. Switch it on in ${client.title}.` };
  if (isOurs(launch)) return { state: 'registered' };
  const other = launch?.script ?? launch?.command ?? 'something else';
  return { state: 'other_install', problem: `${file} starts ${other}, not this install. To switch, run: ${install}` };
};

/** A relative path or a variable means whatever the client makes of it. */
const isGone = (word: string): boolean => {
  if (path.isAbsolute(word) || path.win32.isAbsolute(word)) return !existsSync(word);
  return /^[\w-]+(?:\.exe|\.cmd)?$/i.test(word) && !isOnPath(word);
};
