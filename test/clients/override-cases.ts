// Settings that do and do not hide a registered server. `npm run test:clients` checks each against the real client.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

const US = 'pyrevit-tui';
const command = ({ entry }) => [entry.command, ...entry.args];
const project = (state) => (at) => ({ '~/.claude.json': { projects: { [at.cwd]: state } } });
const claude = (settings) => (at) => ({ '~/.claude/settings.json': settings(at) });
const gemini = (mcp) => () => ({ '~/.gemini/settings.json': { mcp } });
const opencode = (config) => () => ({ 'opencode.json': config });

/** `[client, the setting that is named or null, the files to merge into]`. `~/` is the home, and the rest the project. */
export const OVERRIDE_CASES = [
  ['claude', 'disabledMcpServers', project({ disabledMcpServers: [US] })],
  ['claude', null, project({ disabledMcpServers: ['other'] })],
  ['claude', null, ({ root }) => ({ '~/.claude.json': { projects: { [root]: { disabledMcpServers: [US] } } } })],
  [
    'claude',
    'disabledMcpServers',
    ({ root }) => ({
      '../.git/HEAD': 'ref: refs/heads/main\n',
      '~/.claude.json': { projects: { [root]: { disabledMcpServers: [US] } } },
    }),
  ],
  ['claude', 'local scope', project({ mcpServers: { [US]: { command: '/gone/node', args: [] } } })],
  [
    'claude',
    null,
    (at) => project({ mcpServers: { [US]: { ...at.entry, args: [...at.entry.args, '--wait=9'] } } })(at),
  ],
  ['claude', 'allowedMcpServers', claude(() => ({ allowedMcpServers: [] }))],
  ['claude', 'allowedMcpServers', claude(() => ({ allowedMcpServers: [{ serverName: 'other' }] }))],
  ['claude', null, claude(() => ({ allowedMcpServers: [{ serverName: US }] }))],
  [
    'claude',
    'allowedMcpServers',
    claude(() => ({ allowedMcpServers: [{ serverName: US }, { serverCommand: ['x'] }] })),
  ],
  ['claude', null, claude((at) => ({ allowedMcpServers: [{ serverCommand: command(at) }] }))],
  [
    'claude',
    'allowedMcpServers',
    () => ({ '.claude/settings.json': { allowedMcpServers: [{ serverName: 'other' }] } }),
  ],
  ['claude', 'deniedMcpServers', () => ({ '.claude/settings.local.json': { deniedMcpServers: [{ serverName: US }] } })],
  ['claude', 'deniedMcpServers', claude((at) => ({ deniedMcpServers: [{ serverCommand: command(at) }] }))],
  ['claude', 'permissions.deny', claude(() => ({ permissions: { deny: [`mcp__${US}`] } }))],
  ['claude', 'permissions.deny', claude(() => ({ permissions: { deny: ['mcp__*'] } }))],
  ['claude', null, claude(() => ({ permissions: { deny: [`mcp__${US}__run_modify`] }, disabledMcpjsonServers: [US] }))],
  ['gemini', 'mcp.excluded', gemini({ excluded: [US] })],
  ['gemini', 'mcp.allowed', gemini({ allowed: ['other'] })],
  ['gemini', null, gemini({ allowed: [US], excluded: ['other'] })],
  ['gemini', null, gemini({ allowed: [] })],
  ['gemini', 'mcp.excluded', () => ({ '.gemini/settings.json': { mcp: { excluded: [US] } } })],
  ['gemini', 'enabled', () => ({ '~/.gemini/mcp-server-enablement.json': { [US]: { enabled: false } } })],
  ['gemini', 'not JSON', () => ({ '~/.gemini/mcp-server-enablement.json': '{"a' })],
  [
    'gemini',
    'includeTools',
    ({ entry }) => ({ '~/.gemini/settings.json': { mcpServers: { [US]: { ...entry, includeTools: ['x'] } } } }),
  ],
  ['codex', 'enabled_tools', () => ({ '~/.codex/config.toml': 'enabled_tools = ["x"]\n' })],
  ['codex', null, () => ({ '~/.codex/config.toml': 'disabled_tools = ["run_modify"]\n' })],
  [
    'codex',
    "folder's entry",
    ({ cwd }) => ({
      '~/.codex/config.toml': `[projects.${JSON.stringify(cwd)}]\ntrust_level = "trusted"\n`,
      '.codex/config.toml': `[mcp_servers.${US}]\nenabled = false\n`,
    }),
  ],
  ['opencode', 'tools', opencode({ tools: { 'pyrevit*': false } })],
  ['opencode', 'permission', opencode({ permission: { [`${US}_*`]: 'deny' } })],
  ['opencode', null, opencode({ permission: { '*': 'deny', [`${US}_*`]: 'allow' } })],
  ['opencode', "folder's entry", opencode({ mcp: { [US]: { enabled: false } } })],
];

/** Registers the client, then adds text to a file's end and members to its JSON. */
export const applyCase = async (sandbox, client, files) => {
  await sandbox.run(['mcp', 'install', client, '--force']);
  const [{ files: registered }] = (await sandbox.run(['mcp', 'status', client, '--json'])).json;
  const entry = client === 'codex' || client === 'opencode' ? {} : readJson(registered[0].file).mcpServers[US];
  for (const [name, content] of Object.entries(files({ ...sandbox, entry }))) {
    const file = path.resolve(sandbox.cwd, name.replace('~', sandbox.env.HOME));
    const old = existsSync(file) ? readFileSync(file, 'utf8') : '';
    sandbox.write(
      file,
      typeof content === 'string' ? old + content : JSON.stringify({ ...JSON.parse(old || '{}'), ...content }),
    );
  }
};

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
