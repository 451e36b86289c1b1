import { statSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../platform/decode.ts';
import { errorMessage, Failure } from '../platform/errors.ts';
import { ifPresent } from '../platform/files.ts';
import { loadWin32 } from '../platform/load-win32.ts';
import { isWindows, programDataFolder } from '../platform/paths.ts';
import { validate } from '../platform/validate.ts';
import { POLICY_KEY, type Rules, rulesSchema } from './office-rules.ts';
import { namesIn } from './places.ts';
import { rulesInKey } from './registry-rules.ts';
import { statOf } from './stamps.ts';

/** `file` is where the rules stand: a file, or the registry key. */
export type OfficePolicy = { file: string; rules: Rules; problem?: string };

const REGISTRY_KEY = `HKLM\\${POLICY_KEY}`;
const FAIL_CLOSED: Rules = { lock: true, saved_tools_only: true, confirm_tokens: false, redact_paths: true };
const MAX_BYTES = 64 * 1024;
// These show nothing of a model.
const HARMLESS_TOOLS = [
  'list_skills',
  'get_skill',
  'lookup_pyrevit_api',
  'list_automation',
  'list_revit_instances',
  'revit_list_tools',
  'revit_get_tool',
];

export const readOfficePolicies = (): OfficePolicy[] =>
  [isWindows ? readRegistry() : undefined, ...policyFiles().map(readFile)].filter((policy) => policy !== undefined);

/**
 * Whoever starts a process sets its ProgramData variable, so the system's own folder is read as well. Every file that
 * exists applies, and rules only tighten: the variable can add a policy, never hide one.
 */
export const policyFiles = (): string[] => [
  ...new Set([systemFolder(), programDataFolder()].map((folder) => path.resolve(folder, 'pyrevit-tui/policy.json'))),
];

/** Files such as the `policy.json.txt` that Notepad saves, in a folder that has no policy. */
export const misnamedPolicyFiles = (): string[] =>
  policyFiles()
    .filter((file) => !statOf(file))
    .flatMap((file) =>
      namesIn(path.dirname(file), statOf)
        .filter((name) => /^policy(\.json)?(\.json|\.txt)?$/i.test(name))
        .map((name) => path.join(path.dirname(file), name)),
    );

let system: string | undefined;

/** Windows' own look-up of ProgramData expands %SystemDrive%, a variable again. The Windows folder needs none. */
const systemFolder = (): string => {
  system ??= isWindows ? path.join(path.parse(loadWin32().windowsFolder()).root, 'ProgramData') : '/etc';
  return system;
};

const known = new Map<string, { stamp: string; policy: OfficePolicy }>();

const readFile = (file: string): OfficePolicy | undefined => {
  let text: string | undefined;
  try {
    const stats = ifPresent(() => statSync(file, { throwIfNoEntry: false }));
    if (!stats) return undefined;
    return checked(file, `${stats.ino} ${stats.ctimeMs} ${stats.size}`, () => {
      if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('it is not a file of at most 64 KB');
      text = readText(file);
      return parseRules(text);
    });
  } catch (error) {
    return failClosed(file, error, text);
  }
};

const readRegistry = (): OfficePolicy | undefined => {
  let text: string | undefined;
  try {
    const key = loadWin32().readMachineKey(POLICY_KEY);
    if (!key) return undefined;
    text = JSON.stringify(key);
    const policy = checked(REGISTRY_KEY, text, () => rulesInKey(key));
    // Group Policy can leave the key behind when its last rule is withdrawn.
    return Object.keys(policy.rules).length > 0 ? policy : undefined;
  } catch (error) {
    return failClosed(REGISTRY_KEY, error, text);
  }
};

const checked = (file: string, stamp: string, read: () => unknown): OfficePolicy => {
  const cached = known.get(file);
  if (cached?.stamp === stamp) return cached.policy;
  const policy = { file, rules: validate(rulesSchema, read(), file) };
  known.set(file, { stamp, policy });
  return policy;
};

const failClosed = (file: string, error: unknown, text: string | undefined): OfficePolicy => {
  const problem = error instanceof Failure ? error.message : `${file}: ${errorMessage(error)}`;
  // The lock leaves pictures and inspection, so a slip in a policy that forbids those must not bring them back.
  const mayListTools = text === undefined || /allow|deny/i.test(text);
  return { file, rules: { ...FAIL_CLOSED, ...(mayListTools && { allow_tools: HARMLESS_TOOLS }) }, problem };
};

/** JSON keeps the last of two equal keys, which would silently drop a rule. */
const parseRules = (text: string): unknown => {
  const rules: unknown = JSON.parse(text);
  const keys = [...text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?/g)].flatMap(([, key, colon]) => (colon ? key : []));
  const repeated = keys.find((key, index) => keys.indexOf(key) < index);
  if (repeated) throw new Error(`${repeated} is given twice`);
  return rules;
};
