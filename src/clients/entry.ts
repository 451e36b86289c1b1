// What our entry says: the command line that starts this install, merged with what the user has added.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { cliPath, isWindows } from '../platform/paths.ts';
import { isWsl } from '../platform/shells.ts';
import { lastingNode, lastingScript } from './launcher.ts';
import type { Client } from './table.ts';

/** `<command> <nodeFlags> <script> mcp <flags>`. A hand-written entry, such as one for npx, has no script. */
export type Launch = { command: string; nodeFlags: string[]; script?: string; flags: string[]; revit?: string };

const DISPOSABLE = /[\\/](?:_npx|dlx(?:-\d+)?|bunx-[^\\/]+)[\\/]/;

export const readLaunch = (entry: unknown): Launch | undefined => {
  if (!isJsonObject(entry)) return undefined;
  const words: unknown[] = [entry.command, entry.args ?? []].flat();
  if (!words.every((word) => typeof word === 'string')) return undefined;
  const [command = '', ...args] = words;
  const mcp = args.indexOf('mcp');
  const script = args[mcp - 1]?.match(/.*\.js$/is)?.[0];
  const flags = mcp < 0 ? [] : args.slice(mcp + 1);
  const revit = joinRevit(flags).findLast(isRevitFlag)?.slice('--revit='.length);
  return { command, nodeFlags: script ? args.slice(0, mcp - 1) : [], script, flags, revit };
};

/** Many entries share one Node, so the script decides. */
export const isOurs = (launch: Launch | undefined): boolean =>
  [cliPath(), lastingScript()].some((script) => isSameFile(launch?.script ?? '', script));

/** Its paths are Windows' own, and installing over it would cut the client off from Revit. */
export const startsWindowsFromWsl = (command: string = ''): boolean => /\.exe$/i.test(command) && isWsl();

export const isSameFile = (a: string, b: string): boolean => path.isAbsolute(a) && canonical(a) === canonical(b);

/** The fields that installing would change in `entry`. An empty `revit` removes the default; none keeps it. */
export const fieldsToSet = (client: Client, file: string, entry: JsonObject, revit?: string): JsonObject => {
  const old = readLaunch(entry);
  const flags =
    revit === undefined || revit === old?.revit
      ? (old?.flags ?? [])
      : [...(revit ? [`--revit=${revit}`] : []), ...joinRevit(old?.flags ?? []).filter((flag) => !isRevitFlag(flag))];
  const nodeFlags = /^node(?:\.exe)?$/i.test(path.win32.basename(old?.command ?? '')) ? (old?.nodeFlags ?? []) : [];
  const [node, script] = [stablePath(client, lastingNode()), stablePath(client, lastingScript())];
  const wanted = client.launch(node, [...nodeFlags, script, 'mcp', ...flags]);
  for (const [field, value] of Object.entries(client.defaults?.(file) ?? {})) {
    const given = entry[field];
    const isList = Array.isArray(given) && Array.isArray(value);
    wanted[field] = isList ? [...given, ...value.filter((item) => !given.includes(item))] : (given ?? value);
  }
  return Object.fromEntries(Object.entries(wanted).filter(([field, value]) => !isDeepStrictEqual(entry[field], value)));
};

/** The entry without the values of the user's own fields, which may be keys. */
export const redact = (client: Client, file: string, entry: JsonObject): JsonObject => {
  const ours = { ...client.launch('', []), ...client.defaults?.(file) };
  return Object.fromEntries(Object.entries(entry).map(([field, value]) => [field, field in ours ? value : '(hidden)']));
};

export const isSwitchedOff = (entry: unknown): boolean =>
  isJsonObject(entry) && (entry.enabled === false || entry.disabled === true);

const stablePath = (client: Client, given: string): string => {
  // fnm's link lasts for one shell.
  const file = given.includes('fnm_multishells') ? realpathSync.native(given) : given;
  if (DISPOSABLE.test(file)) {
    throw new Failure(
      'unstable_path',
      `${file} is in a cache that the package manager may empty at any time. Install the package with "npm install --global", then run this command without npx.`,
    );
  }
  const expanded = client.expands && file.match(client.expands)?.[0];
  if (!expanded) return file;
  throw new Failure(
    'unstable_path',
    `${client.title} would take "${expanded}" in ${file} for a variable. Install it in a folder without that text.`,
  );
};

const isRevitFlag = (flag: string): boolean => flag.startsWith('--revit=');

const joinRevit = (flags: string[]): string[] =>
  flags.flatMap((flag, index) => {
    if (flags[index - 1] === '--revit') return [`--revit=${flag}`];
    return flag === '--revit' ? [] : [flag];
  });

const canonical = (file: string): string => {
  let real = path.resolve(file);
  try {
    real = realpathSync.native(file);
  } catch {
    // A path that is gone is compared as written.
  }
  return isWindows ? real.toLowerCase() : real;
};
