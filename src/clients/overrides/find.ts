import path from 'node:path';
import { isWindows, programDataFolder } from '../../platform/paths.ts';
import { isSwitchedOff } from '../entry.ts';
import { toml } from '../formats/toml.ts';
import { type ClientId, ENTRY_NAME } from '../names.ts';
import { CLIENTS } from '../table.ts';
import { claudeOverrides } from './claude.ts';
import { geminiOverrides } from './gemini.ts';
import {
  type FindOverrides,
  fitsWildcard,
  listOf,
  type Override,
  objectAt,
  override,
  type Registered,
  readSettings,
} from './override.ts';

// An agent can do nothing without it, so a filter that hides it is no choice of tools.
const FIRST_TOOL = 'get_context';

/** What, in the client's other settings and scopes, keeps this entry from its agents. */
export const findOverrides = (client: ClientId, registered: Registered): Override[] => [
  ...(BY_CLIENT[client]?.(registered) ?? []),
  ...byProjectEntry(client, registered),
  ...byToolFilter(registered),
];

const codexOverrides: FindOverrides = () => {
  const folder = path.join(programDataFolder(), ...(isWindows ? ['OpenAI', 'Codex'] : ['codex']));
  const requirements = readSettings(path.join(folder, 'requirements.toml'), true, toml);
  if (!requirements.root.mcp_servers || ENTRY_NAME in objectAt(requirements.root, 'mcp_servers')) return [];
  return [override(requirements, 'mcp_servers', `allow ${ENTRY_NAME} under mcp_servers`)];
};

/** A profile's settings are beside its `mcp.json`. */
const vsCodeOverrides: FindOverrides = ({ file }) => {
  const settings = readSettings(path.join(path.dirname(file), 'settings.json'));
  const blocking = { 'chat.mcp.access': ['none', 'registry'], 'chat.mcp.enabled': [false] };
  return Object.entries(blocking).flatMap(([name, values]) =>
    listOf(values).includes(settings.root[name]) ? override(settings, name, `take out "${name}"`) : [],
  );
};

/** Later files, and later rules in each, win. */
const openCodeOverrides: FindOverrides = ({ folder }) => {
  const places = [...CLIENTS.opencode.user(), ...((folder && CLIENTS.opencode.project?.(folder)) || [])];
  const files = places.map(({ file }) => readSettings(file));
  const rules = ['tools', 'permission'].flatMap((key) =>
    files.flatMap((settings) =>
      Object.entries(objectAt(settings.root, key)).map(([pattern, value]) => ({ settings, key, pattern, value })),
    ),
  );
  const last = rules.findLast(({ pattern }) => fitsWildcard(pattern, `${ENTRY_NAME}_${FIRST_TOOL}`));
  if (!last || (last.value !== false && last.value !== 'deny')) return [];
  const rule = `"${ENTRY_NAME}_*": ${last.key === 'tools' ? true : '"allow"'}`;
  return [override(last.settings, last.key, `end "${last.key}" with ${rule}`)];
};

const BY_CLIENT: Partial<Record<ClientId, FindOverrides>> = {
  claude: claudeOverrides,
  codex: codexOverrides,
  gemini: geminiOverrides,
  opencode: openCodeOverrides,
  vscode: vsCodeOverrides,
};

/** These two merge a project's entry into the user's, so one that only says "off" switches ours off. */
const byProjectEntry = (id: ClientId, { scope, folder }: Registered): Override[] => {
  const { project, key, format } = CLIENTS[id];
  if (scope !== 'user' || !folder || !project || !['codex', 'opencode'].includes(id)) return [];
  return project(folder).flatMap(({ file }) =>
    isSwitchedOff(objectAt(readSettings(file, false, format).root, key, ENTRY_NAME))
      ? override({ file }, "this folder's entry", `switch ${ENTRY_NAME} on`)
      : [],
  );
};

const byToolFilter: FindOverrides = ({ entry, file }) => [
  ...['enabled_tools', 'includeTools']
    .filter((field) => Array.isArray(entry[field]) && !listOf(entry[field]).includes(FIRST_TOOL))
    .map((field) => override({ file }, field, `add "${FIRST_TOOL}" and the other tools that you want to ${field}`)),
  ...['disabled_tools', 'excludeTools', 'disabledTools']
    .filter((field) => listOf(entry[field]).includes(FIRST_TOOL))
    .map((field) => override({ file }, field, `take "${FIRST_TOOL}" out of ${field}`)),
];
