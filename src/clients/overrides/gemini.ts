import path from 'node:path';
import { programDataFolder } from '../../platform/paths.ts';
import { ENTRY_NAME } from '../names.ts';
import { home } from '../places.ts';
import { type FindOverrides, listOf, type Override, objectAt, override, readSettings } from './override.ts';

export const geminiOverrides: FindOverrides = ({ file, folder }) => {
  // The other file is Antigravity's, which has none of these.
  if (path.basename(file) !== 'settings.json') return [];
  const own = path.resolve(process.env.GEMINI_CLI_HOME || home(), '.gemini');
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || systemFile();
  const defaults =
    process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || path.join(path.dirname(system), 'system-defaults.json');
  const folders = new Set([own, ...(folder ? [path.resolve(folder, '.gemini')] : [])]);
  const settings = [
    ...[system, defaults].map((each) => readSettings(each, true)),
    ...[...folders].map((each) => readSettings(path.join(each, 'settings.json'))),
  ];
  const byList = settings.flatMap((each) => {
    const { allowed, excluded } = objectAt(each.root, 'mcp');
    if (listOf(excluded).includes(ENTRY_NAME))
      return override(each, 'mcp.excluded', `take "${ENTRY_NAME}" out of mcp.excluded`);
    if (listOf(allowed).length === 0 || listOf(allowed).includes(ENTRY_NAME)) return [];
    return override(each, 'mcp.allowed', `add "${ENTRY_NAME}" to mcp.allowed`);
  });
  return [...byList, ...byEnablement(path.join(own, 'mcp-server-enablement.json'))];
};

const byEnablement = (file: string): Override[] => {
  const { root, isBroken } = readSettings(file);
  // Gemini CLI starts no server at all while it cannot read this file.
  if (isBroken) return [{ file, setting: 'text that is not JSON', fix: `Mend or delete ${file}` }];
  if (objectAt(root, ENTRY_NAME).enabled !== false) return [];
  return [{ file, setting: '"enabled": false', fix: `Run gemini mcp enable ${ENTRY_NAME}` }];
};

const systemFile = (): string =>
  process.platform === 'darwin'
    ? '/Library/Application Support/GeminiCli/settings.json'
    : path.join(programDataFolder(), 'gemini-cli', 'settings.json');
