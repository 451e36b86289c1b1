import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { startPractice } from '../support/practice.ts';
import { createSandbox } from '../support/sandbox.ts';

const { modules, unshare, ip } = inject('realClients');
// Any port is free in a new network namespace.
const PORT = 8765;
const MODEL = `http://127.0.0.1:${PORT}`;
const SCRIPT = `walls = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Walls)
result = {"walls": walls.WhereElementIsNotElementType().GetElementCount(), "word": u"T\\u00fcren"}`;

const CLIENTS = {
  claude: {
    file: '.claude.json',
    config: '{\n  "hasCompletedOnboarding": true\n}\n',
    env: { ANTHROPIC_BASE_URL: MODEL, ANTHROPIC_API_KEY: 'none', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    command: [
      path.join(modules, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
      ...['-p', 'go', '--allowedTools', 'mcp__pyrevit-tui'],
    ],
  },
  codex: {
    file: '.codex/config.toml',
    config: `model = "fake" # scripted
model_provider = "fake"

[model_providers.fake]
name = "fake"
base_url = "${MODEL}/v1"
wire_api = "responses"
`,
    command: [
      ...[process.execPath, path.join(modules, '@openai/codex/bin/codex.js'), 'exec', '--skip-git-repo-check'],
      // Codex gives a server one second, which a loaded machine can miss; and nobody is here to approve a call.
      ...['-c', 'mcp_servers.pyrevit-tui.required=true'],
      ...['-c', 'mcp_servers.pyrevit-tui.default_tools_approval_mode="approve"', 'go'],
    ],
  },
  opencode: {
    file: '.config/opencode/opencode.jsonc',
    config: `{
  "$schema": "https://opencode.ai/config.json",
  // scripted
  "model": "fake/m",
  "provider": {
    "fake": { "npm": "@ai-sdk/openai-compatible", "options": { "baseURL": "${MODEL}/v1", "apiKey": "x" }, "models": { "m": {} } },
  },
}
`,
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' },
    command: [path.join(modules, `opencode-linux-${process.arch}/bin/opencode`), 'run', '--pure', 'go'],
  },
};

const sandbox = createSandbox();
// The server finds the practice host only if each client passes this variable on.
sandbox.env.PYREVIT_TUI_HOME = path.join(sandbox.root, 'our home');
let expected: { walls: number };

beforeAll(async () => {
  sandbox.enter();
  await startPractice(sandbox);
  expected = (await sandbox.run(['agent', 'run', sandbox.write('count.py', SCRIPT), '--revit=practice'])).json.result;
  expect(expected.walls).toBeGreaterThan(0);
});
afterAll(() => sandbox.dispose());

test.each(Object.entries(CLIENTS))('%s runs a query through our registration', async (name, client) => {
  const file = sandbox.write(path.join(sandbox.env.HOME, client.file), client.config);
  expect(await sandbox.run(['mcp', 'install', name, '--revit=practice', '--force'])).toMatchObject({ code: 0 });

  const job = { ip, port: PORT, toolInput: { script: SCRIPT, title: `From ${name}` }, command: client.command };
  const { stdout } = await promisify(execFile)(
    unshare,
    ['--map-root-user', '--net', process.execPath, path.join(import.meta.dirname, 'session.mjs'), JSON.stringify(job)],
    { cwd: sandbox.cwd, env: { ...sandbox.env, ...client.env }, maxBuffer: 2 ** 26 },
  );
  const { exitCode, output, offer, result = '' } = JSON.parse(stdout);
  expect(exitCode, output).toBe(0);
  expect(offer).toContain('run_query');
  expect(result, output).toContain(`"result":${JSON.stringify(expected)}`);
  expect((await sandbox.run(['agent', 'runs'])).stdout).toContain(`From ${name}`);

  expect((await sandbox.run(['mcp', 'status', name, '--json'])).json).toMatchObject([{ state: 'registered' }]);
  expect(await sandbox.run(['mcp', 'uninstall', name, '--force'])).toMatchObject({ code: 0 });
  // Claude Code has written its own state there by now.
  if (name === 'claude') expect(readFileSync(file, 'utf8')).not.toContain('"pyrevit-tui"');
  else expect(readFileSync(file, 'utf8')).toBe(client.config);
});
