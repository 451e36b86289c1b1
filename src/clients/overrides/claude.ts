import { existsSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { listFolder } from '../../platform/files.ts';
import type { JsonObject } from '../../platform/json.ts';
import { isOurs, isSameFile, readLaunch } from '../entry.ts';
import { ENTRY_NAME } from '../names.ts';
import { home, isOnPath } from '../places.ts';
import {
  type FindOverrides,
  fitsWildcard,
  listOf,
  type Override,
  objectAt,
  override,
  readSettings,
  type Settings,
} from './override.ts';

export const claudeOverrides: FindOverrides = ({ entry, scope, folder }) => {
  const settings = settingsFor(folder);
  const exclusive = path.join(managedFolder(), 'managed-mcp.json');
  const isExcluded = existsSync(exclusive) && !objectAt(readSettings(exclusive).root, 'mcpServers')[ENTRY_NAME];
  return [
    ...(isExcluded ? [override({ file: exclusive, isManaged: true }, 'mcpServers', `add "${ENTRY_NAME}"`)] : []),
    ...settings.flatMap((each) => denials(each, entry, scope)),
    ...allowList(settings, entry),
    ...byProject(folder).flatMap((project) => inProject(project, scope)),
  ];
};

/** The folders that have this server in Claude Code's local scope, where `claude mcp add` puts one. */
export const foldersWithLocal = (server: string, folder: string): { folder: string; isHere: boolean }[] =>
  byProject(folder)
    .filter(({ key, state }) => server in objectAt(state, 'mcpServers') && existsSync(key))
    .map(({ key, isHere }) => ({ folder: key, isHere }));

type Project = { file: string; key: string; state: JsonObject; isHere: boolean };

/** The user file keeps each project's state under its repository's root, or else its folder. */
const byProject = (folder: string | undefined): Project[] => {
  const { file, root } = readSettings(path.resolve(process.env.CLAUDE_CONFIG_DIR || home(), '.claude.json'));
  const here = folder && (repositoryOf(folder) ?? folder);
  return Object.entries(objectAt(root, 'projects')).flatMap(([key, given]) => {
    const state = objectAt(given);
    // Most hold nothing for us, and a look at a folder on a share that is gone takes seconds.
    if (!/"pyrevit(-tui)?"/.test(JSON.stringify(state))) return [];
    return { file, key, state, isHere: here !== undefined && isSameFile(key, here) };
  });
};

const inProject = ({ file, key, state, isHere }: Project, scope: string): Override[] => {
  if (!isHere && (scope === 'project' || !existsSync(key))) return [];
  const local = objectAt(state, 'mcpServers')[ENTRY_NAME];
  const found = [
    listOf(state.disabledMcpServers).includes(ENTRY_NAME) && {
      setting: 'disabledMcpServers',
      fix: `Start Claude Code in ${key}, type /mcp, and enable ${ENTRY_NAME}.`,
    },
    scope === 'project' &&
      listOf(state.disabledMcpjsonServers).includes(ENTRY_NAME) && {
        setting: 'disabledMcpjsonServers',
        fix: `In ${key}, run: claude mcp reset-project-choices`,
      },
    local !== undefined &&
      !startsThisInstall(local) && {
        setting: 'an entry in local scope',
        fix: `In ${key}, run: claude mcp remove --scope local ${ENTRY_NAME}`,
      },
  ];
  return found.flatMap((each) => (each ? { ...each, file, elsewhere: isHere ? undefined : key } : []));
};

const startsThisInstall = (entry: unknown): boolean => {
  const launch = readLaunch(entry);
  return launch !== undefined && isOurs(launch) && (existsSync(launch.command) || isOnPath(launch.command));
};

const denials = (settings: Settings, entry: JsonObject, scope: string): Override[] => {
  const { deniedMcpServers, disabledMcpjsonServers, permissions } = settings.root;
  const server = `mcp__${ENTRY_NAME}`;
  const found = {
    deniedMcpServers: listOf(deniedMcpServers).some((rule) => namesUs(rule) || startsUs(rule, entry)),
    disabledMcpjsonServers: scope === 'project' && listOf(disabledMcpjsonServers).includes(ENTRY_NAME),
    'permissions.deny': listOf(objectAt(permissions).deny).some(
      (rule) => rule === server || fitsWildcard(rule, `${server}__`),
    ),
  };
  return Object.entries(found).flatMap(([setting, isSet]) =>
    isSet ? override(settings, setting, `take ${ENTRY_NAME} out of ${setting}`) : [],
  );
};

/** The lists of all files are joined. Once one rule names a command, a server's name is no longer enough. */
const allowList = (settings: Settings[], entry: JsonObject): Override[] => {
  const isManagedOnly = settings.some(({ root, isManaged }) => isManaged && root.allowManagedMcpServersOnly === true);
  const lists = settings.filter(
    ({ root, isManaged }) => Array.isArray(root.allowedMcpServers) && (isManaged || !isManagedOnly),
  );
  const rules = lists.flatMap(({ root }) => listOf(root.allowedMcpServers));
  const isByCommand = rules.some((rule) => 'serverCommand' in objectAt(rule));
  if (!lists[0] || rules.some((rule) => (isByCommand ? startsUs(rule, entry) : namesUs(rule)))) return [];
  const rule = JSON.stringify(isByCommand ? { serverCommand: commandOf(entry) } : { serverName: ENTRY_NAME });
  return [override(lists[0], 'allowedMcpServers', `add ${rule} to allowedMcpServers`)];
};

const namesUs = (rule: unknown): boolean => objectAt(rule).serverName === ENTRY_NAME;

const startsUs = (rule: unknown, entry: JsonObject): boolean =>
  isDeepStrictEqual(objectAt(rule).serverCommand, commandOf(entry));

const commandOf = ({ command, args }: JsonObject): unknown[] => [command, ...listOf(args)];

const settingsFor = (folder: string | undefined): Settings[] => {
  const dropIns = path.join(managedFolder(), 'managed-settings.d');
  const managed = [
    path.join(managedFolder(), 'managed-settings.json'),
    ...listFolder(dropIns).flatMap((name) => (name.endsWith('.json') ? path.join(dropIns, name) : [])),
  ];
  const own = new Set([
    path.resolve(process.env.CLAUDE_CONFIG_DIR || home('.claude'), 'settings.json'),
    ...(folder ? ['settings.json', 'settings.local.json'].map((name) => path.resolve(folder, '.claude', name)) : []),
  ]);
  return [...managed.map((file) => readSettings(file, true)), ...[...own].map((file) => readSettings(file))];
};

const managedFolder = (): string => {
  if (process.env.ProgramFiles) return path.join(process.env.ProgramFiles, 'ClaudeCode');
  return process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
};

const repositoryOf = (folder: string): string | undefined => {
  if (existsSync(path.join(folder, '.git'))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryOf(path.dirname(folder));
};
