import { existsSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { nearestNames } from '../platform/nearest.ts';
import type { Format } from './formats/format.ts';
import { json } from './formats/json.ts';
import { toml } from './formats/toml.ts';
import { CLIENT_IDS, type ClientId } from './names.ts';
import {
  claudeDesktopPlaces,
  claudePackages,
  geminiPlaces,
  hasFolder,
  home,
  isOnPath,
  only,
  openCodePlaces,
  type Place,
  vsCodePlaces,
  windsurfPlaces,
  xdgConfig,
} from './places.ts';

type Quirk = 'comments' | 'trailing comma' | 'BOM';

export type Client = {
  title: string;
  format: Format;
  key: string;
  user: () => Place[];
  project?: (folder: string) => Place[];
  /** It merges its files, so an entry in any one of them is enough. */
  merges?: boolean;
  /** It holds `<file>.lock` while it writes its user file. */
  locks?: boolean;
  program?: string;
  /** Whether it has left traces in this account. By default: whether a user file's folder exists. */
  hasRun?: () => boolean;
  /** The fields that start the server. Install always sets them. */
  launch: (command: string, args: string[]) => JsonObject;
  /** Fields that are set when missing. Lists gain the items that they lack. */
  defaults?: (file: string) => JsonObject;
  /** Text that it would replace in a path. No client documents an escape for it. */
  expands?: RegExp;
  /** What it is known not to read. */
  rejects?: Quirk[];
  /** What the person must do before the file is changed. */
  before?: string;
  /** What may still keep the server from starting. */
  trust?: { user?: string; project?: string };
};

// A run may last an hour.
const CALL_SECONDS = 3900;

/** Codex starts servers with a short list of variables, plus these. */
const FORWARDED_VARIABLES = [
  'APPDATA',
  'LOCALAPPDATA',
  'ProgramData',
  'ProgramFiles',
  'ProgramFiles(x86)',
  'CommonProgramFiles',
  'PYREVIT_TUI_HOME',
  'PYREVIT_TUI_CLONE',
  'PYREVIT_PATH_OVERRIDE',
  'PYREVIT_PROGRAMDATA_PATH_OVERRIDE',
  'PYREVIT_AGENT_DIR',
  'PYREVIT_CONFIG_SCOPE',
  'PYREVIT_IGNORE_LOCAL_CONFIG',
];

const BRACED = /\$\{[^}]*\}/;
const GEMINI_TRUST = 'Gemini CLI starts no server in a folder that you have not trusted.';

const plain = (command: string, args: string[]): JsonObject => ({ command, args });
const typed = (command: string, args: string[]): JsonObject => ({ type: 'stdio', command, args });

export const CLIENTS: Record<ClientId, Client> = {
  claude: {
    title: 'Claude Code',
    format: json,
    key: 'mcpServers',
    user: () => only(process.env.CLAUDE_CONFIG_DIR || home(), '.claude.json'),
    project: (folder) => only(folder, '.mcp.json'),
    locks: true,
    program: 'claude',
    hasRun: () => [process.env.CLAUDE_CONFIG_DIR ?? '', home('.claude'), home('.claude.json')].some(existsSync),
    launch: typed,
    expands: BRACED,
    rejects: ['comments', 'trailing comma'],
    trust: {
      user: 'In a folder that you have not trusted, `claude mcp list` does not start the server.',
      project: "Claude Code asks you to approve a project's servers before it starts them.",
    },
  },
  codex: {
    title: 'Codex',
    format: toml,
    key: 'mcp_servers',
    user: () => only(process.env.CODEX_HOME || home('.codex'), 'config.toml'),
    project: (folder) => only(folder, '.codex', 'config.toml'),
    program: 'codex',
    launch: plain,
    defaults: () => ({ tool_timeout_sec: CALL_SECONDS, env_vars: FORWARDED_VARIABLES }),
    trust: { project: "Codex ignores a project's file until you trust the project." },
  },
  cursor: {
    title: 'Cursor',
    format: json,
    key: 'mcpServers',
    user: () => only(home('.cursor', 'mcp.json')),
    project: (folder) => only(folder, '.cursor', 'mcp.json'),
    program: 'cursor',
    launch: typed,
    expands: BRACED,
  },
  vscode: {
    title: 'VS Code',
    format: json,
    key: 'servers',
    user: vsCodePlaces,
    project: (folder) => only(folder, '.vscode', 'mcp.json'),
    program: 'code',
    launch: typed,
    expands: BRACED,
    trust: { user: "Settings Sync can carry this entry's paths to other machines: run the install on each." },
  },
  opencode: {
    title: 'OpenCode',
    format: json,
    key: 'mcp',
    user: () => openCodePlaces(xdgConfig('opencode')),
    project: openCodePlaces,
    merges: true,
    program: 'opencode',
    launch: (command, args) => ({ type: 'local', command: [command, ...args] }),
    defaults: () => ({ enabled: true }),
    expands: /\{(?:env|file):[^}]*\}/,
  },
  'claude-desktop': {
    title: 'Claude Desktop',
    format: json,
    key: 'mcpServers',
    user: claudeDesktopPlaces,
    hasRun: () => claudePackages().length > 0 || claudeDesktopPlaces().some(({ file }) => hasFolder(file)),
    launch: plain,
    expands: BRACED,
    rejects: ['comments', 'trailing comma', 'BOM'],
    before:
      'Claude Desktop can undo this change while it runs, and closing its window does not end it. Quit it from the tray first; if it was running, quit it and run this again.',
  },
  gemini: {
    title: 'Gemini CLI',
    format: json,
    key: 'mcpServers',
    user: geminiPlaces,
    project: (folder) => only(folder, '.gemini', 'settings.json'),
    program: 'gemini',
    launch: plain,
    // Antigravity's file has no known timeout field.
    defaults: (file) => (path.basename(file) === 'settings.json' ? { timeout: CALL_SECONDS * 1000 } : {}),
    expands: /\$(?:\w+|\{[^}]*\})/,
    rejects: ['trailing comma', 'BOM'],
    trust: { user: GEMINI_TRUST, project: GEMINI_TRUST },
  },
  windsurf: {
    title: 'Windsurf',
    format: json,
    key: 'mcpServers',
    user: windsurfPlaces,
    project: (folder) => only(folder, '.devin', 'mcp_config.json'),
    program: 'windsurf',
    launch: plain,
    expands: BRACED,
  },
};

/** Takes titles too, such as `claude-code` or `VS Code`. */
export const clientsNamed = (names: string[]): ClientId[] =>
  names.map((name) => {
    const fold = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
    const id = CLIENT_IDS.find((known) => [known, CLIENTS[known].title].map(fold).includes(fold(name)));
    if (id) return id;
    const [nearest] = nearestNames(name, CLIENT_IDS);
    const advice = nearest ? `Did you mean "${nearest}"?` : `The clients are: ${CLIENT_IDS.join(', ')}.`;
    throw new Failure('invalid_params', `"${name}" is not a known client. ${advice}`);
  });

/** The files of the user scope, or of the project in that folder. */
export const placesOf = (client: Client, project: string | undefined): Place[] => {
  if (project === undefined) return client.user();
  if (client.project) return client.project(project);
  throw new Failure('no_project_scope', `${client.title} has no project file. Leave out --project.`);
};

export const isInstalled = (client: Client): boolean =>
  (client.hasRun?.() ?? client.user().some(({ file }) => hasFolder(file))) ||
  (client.program !== undefined && isOnPath(client.program));
