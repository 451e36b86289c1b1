// Where each client keeps its servers. Only the running account's folders are ever named.
import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listFolder } from '../platform/files.ts';
import { appDataFolder, isWindows } from '../platform/paths.ts';

/** A file that a client may read. Status and uninstall look at all of them; install writes the targets. */
export type Place = { file: string; isTarget: boolean };

export const only = (...parts: string[]): Place[] => [{ file: path.resolve(...parts), isTarget: true }];

export const home = (...parts: string[]): string => path.join(os.homedir(), ...parts);

export const xdgConfig = (...parts: string[]): string =>
  path.resolve(process.env.XDG_CONFIG_HOME || home('.config'), ...parts);

/** OpenCode merges both of its files, so one entry is enough. */
export const openCodePlaces = (folder: string): Place[] => {
  const files = ['opencode.json', 'opencode.jsonc'].map((name) => path.resolve(folder, name));
  const first = files.find(existsSync);
  return choose(files, (file) => file === first);
};

/** Each edition that has been started, and each of its profiles, since a profile need not inherit the default one. */
export const vsCodePlaces = (): Place[] => {
  const files = ['Code', 'Code - Insiders'].flatMap((edition) => {
    const user = appFolder(edition, 'User');
    const profiles = listFolder(path.join(user, 'profiles')).filter((id) => /^[\w-]+$/.test(id) && id !== 'builtin');
    return [user, ...profiles.map((id) => path.join(user, 'profiles', id))].map((at) => path.join(at, 'mcp.json'));
  });
  return choose(files, hasFolder);
};

/** A packaged file hides the plain one from the app, so it is made only when there is no file to hide. */
export const claudeDesktopPlaces = (): Place[] => {
  const name = 'claude_desktop_config.json';
  const packaged = claudePackages().map((folder) => path.join(folder, 'LocalCache', 'Roaming', 'Claude', name));
  return choose([...packaged, appFolder('Claude', name)], existsSync);
};

export const claudePackages = (): string[] => {
  const packages = path.join(process.env.LOCALAPPDATA || home('AppData', 'Local'), 'Packages');
  return listFolder(packages)
    .filter((name) => /^Claude_/i.test(name))
    .map((name) => path.join(packages, name));
};

/** Devin Desktop's file, the older Cascade agent's, and the one that early Devin builds used. */
export const windsurfPlaces = (): Place[] => {
  const devin = isWindows ? path.join(appDataFolder(), 'devin') : xdgConfig('devin');
  const current = [path.join(devin, 'mcp_config.json'), home('.codeium', 'windsurf', 'mcp_config.json')];
  return [...choose(current, hasFolder), { file: path.join(devin, 'config.json'), isTarget: false }];
};

/** Antigravity, which replaced Gemini CLI for individual accounts, keeps its own file below the same folder. */
export const geminiPlaces = (): Place[] => {
  const antigravity = home('.gemini', 'config', 'mcp_config.json');
  return [
    ...only(process.env.GEMINI_CLI_HOME || home(), '.gemini', 'settings.json'),
    { file: antigravity, isTarget: existsSync(antigravity) },
  ];
};

export const hasFolder = (file: string): boolean => existsSync(path.dirname(file));

export const isOnPath = (program: string): boolean =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter(Boolean)
    .some((folder) =>
      (isWindows ? ['', '.exe', '.cmd'] : ['']).some((ending) => existsSync(path.join(folder, program + ending))),
    );

/** The files that pass `test` are the targets, or the first file when none does. */
const choose = (files: string[], test: (file: string) => boolean): Place[] => {
  const passed = files.filter(test);
  const targets = passed.length > 0 ? passed : files.slice(0, 1);
  return files.map((file) => ({ file, isTarget: targets.includes(file) }));
};

const appFolder = (...parts: string[]): string => {
  if (isWindows) return path.join(appDataFolder(), ...parts);
  return process.platform === 'darwin' ? home('Library', 'Application Support', ...parts) : xdgConfig(...parts);
};
