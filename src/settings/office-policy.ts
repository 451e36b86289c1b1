import { closeSync, openSync, statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { readText } from '../platform/decode.ts';
import { errorMessage, Failure } from '../platform/errors.ts';
import { ifPresent } from '../platform/files.ts';
import { loadWin32 } from '../platform/load-win32.ts';
import { nearestNames } from '../platform/nearest.ts';
import { isWindows, programDataFolder } from '../platform/paths.ts';
import { validate } from '../platform/validate.ts';
import { namesIn } from './places.ts';
import { statOf } from './stamps.ts';
import { TOOL_NAMES } from './tool-names.ts';

// A misspelt name in a deny list would deny nothing, so it makes the file unreadable instead.
const toolName = z
  .string()
  .trim()
  .toLowerCase()
  .refine((name) => TOOL_NAMES.includes(name), {
    error: ({ input }): string => {
      const [nearest] = nearestNames(String(input), TOOL_NAMES);
      return `no tool is called "${String(input).slice(0, 80)}"${nearest ? ` (did you mean "${nearest}"?)` : ''}`;
    },
  });

const rulesSchema = z.strictObject({
  version: z.literal(1).optional(),
  lock: z.boolean().optional(),
  saved_tools_only: z.boolean().optional(),
  confirm_tokens: z.boolean().optional(),
  allow_tools: z.array(toolName).optional(),
  deny_tools: z.array(toolName).optional(),
  redact_paths: z.boolean().optional(),
  contact: z.string().max(200).optional(),
});

type Rules = z.infer<typeof rulesSchema>;

export type OfficePolicy = { file: string; rules: Rules; problem?: string };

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

export const readOfficePolicies = (): OfficePolicy[] => policyFiles().flatMap((file) => readPolicy(file) ?? []);

/**
 * Whoever starts a process sets its ProgramData variable, so the system's own folder is read as well. Every file that
 * exists applies, and rules only tighten: the variable can add a policy, never hide one.
 */
export const policyFiles = (): string[] => [
  ...new Set([systemFolder(), programDataFolder()].map((folder) => path.resolve(folder, 'pyrevit-tui/policy.json'))),
];

/** A policy that this account can edit binds nobody. Windows' access check ignores ACLs, so this really opens it. */
export const isEditable = (file: string): boolean => {
  try {
    closeSync(openSync(file, 'r+'));
    return true;
  } catch {
    return false;
  }
};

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

const readPolicy = (file: string): OfficePolicy | undefined => {
  let text: string | undefined;
  try {
    const stats = ifPresent(() => statSync(file, { throwIfNoEntry: false }));
    if (!stats) return undefined;
    const stamp = `${stats.ino} ${stats.ctimeMs} ${stats.size}`;
    const cached = known.get(file);
    if (cached?.stamp === stamp) return cached.policy;
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('it is not a file of at most 64 KB');
    text = readText(file);
    const policy = { file, rules: validate(rulesSchema, parseRules(text), file) };
    known.set(file, { stamp, policy });
    return policy;
  } catch (error) {
    const problem = error instanceof Failure ? error.message : `${file}: ${errorMessage(error)}`;
    // The lock leaves pictures and inspection, so a slip in a file that forbids those must not bring them back.
    const mayListTools = text === undefined || /allow|deny/i.test(text);
    return { file, rules: { ...FAIL_CLOSED, ...(mayListTools && { allow_tools: HARMLESS_TOOLS }) }, problem };
  }
};

/** JSON keeps the last of two equal keys, which would silently drop a rule. */
const parseRules = (text: string): unknown => {
  const rules: unknown = JSON.parse(text);
  const keys = [...text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?/g)].flatMap(([, key, colon]) => (colon ? key : []));
  const repeated = keys.find((key, index) => keys.indexOf(key) < index);
  if (repeated) throw new Error(`${repeated} is given twice`);
  return rules;
};
