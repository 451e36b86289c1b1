// Which pyRevit_config.ini is in force. There is exactly one: pyRevit never merges them.
import path from 'node:path';
import { loadWin32 } from '../platform/load-win32.ts';
import { isWindows, pyrevitUserFolder } from '../platform/paths.ts';
import type { CloneHint } from './clone.ts';
import { CONFIG_NAME, configIn, isInside, machineFolder, programFilesFolder } from './places.ts';
import type { Look } from './stamps.ts';

export type ConfigFile = {
  /** Where a change is written. It need not exist yet. */
  path: string;
  source: keyof typeof REASONS;
  /** Why this file, in words that follow its name. */
  why: string;
  /** Where the values are read: `path`, the machine config that will seed it, or nowhere. */
  readFrom?: string;
  /** The file has the read-only attribute, so every change is refused. */
  locked: boolean;
  /** The user's own config, when it exists and this file takes its place. */
  overrides?: string;
};

const REASONS = {
  clone: "it is in the pyRevit clone's root, which beats every other config",
  locked: 'an administrator locked the machine config by making it read-only',
  elevated: 'this process is elevated and pyRevit is installed for all users',
  seeded: 'it is your own config, which starts as a copy of the machine config',
  session: 'the Revit that runs was started with this folder as its own',
  user: 'it is your own config',
};

export const locateConfig = (clone: string | undefined, look: Look, hint: CloneHint = {}): ConfigFile => {
  const session = sessionFolder(hint, look);
  // `pyrevit launch --isolated` gives Revit a folder of its own, and has it ignore the clone's config.
  const ignoresClone = session ? hint.perLaunch : process.env.PYREVIT_IGNORE_LOCAL_CONFIG === '1';
  const local = clone && !ignoresClone ? configIn(clone, look) : undefined;
  const machine = configIn(machineFolder(), look);
  const user = configIn(pyrevitUserFolder(), look);
  const choose = (source: ConfigFile['source'], file: string, readFrom: string | undefined): ConfigFile => ({
    path: file,
    source,
    why: REASONS[source],
    readFrom,
    locked: isReadOnly(file, look),
    overrides: file === user ? undefined : user,
  });

  if (local) return choose('clone', local, local);
  if (machine && isReadOnly(machine, look)) return choose('locked', machine, machine);
  if (session) {
    const own = configIn(session, look);
    return choose('session', own ?? path.join(session, CONFIG_NAME), own ?? machine);
  }
  if (isWindows && isForAllUsers(clone, look) && loadWin32().runsAs('administrators')) {
    // pyRevit promotes the user's file when the machine has none.
    return choose('elevated', machine ?? path.join(machineFolder(), CONFIG_NAME), machine ?? user);
  }
  if (user) return choose('user', user, user);
  return choose(machine ? 'seeded' : 'user', path.join(pyrevitUserFolder(), CONFIG_NAME), machine);
};

/** Node shows Windows' read-only attribute as a mode without write bits. */
export const isReadOnly = (file: string, look: Look): boolean => ((look(file)?.mode ?? 0o200) & 0o222) === 0;

/** The user folder that a running host reports, when that is not ours. */
const sessionFolder = ({ configRoot }: CloneHint, look: Look): string | undefined => {
  if (!configRoot || !path.isAbsolute(configRoot) || !look(configRoot)?.isDirectory()) return undefined;
  return path.relative(configRoot, pyrevitUserFolder()) === '' ? undefined : configRoot;
};

const isForAllUsers = (clone: string | undefined, look: Look): boolean => {
  const scope = process.env.PYREVIT_CONFIG_SCOPE?.toLowerCase();
  if (scope === 'allusers' || scope === 'peruser') return scope === 'allusers';
  if (look(path.join(machineFolder(), 'install_all_users'))) return true;
  const roots = [programFilesFolder(), process.env['ProgramFiles(x86)'], process.env.CommonProgramFiles];
  return roots.some((root) => root && clone && isInside(root, clone));
};
