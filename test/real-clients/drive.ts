import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { inject } from 'vitest';

const { modules, unshare, ip } = inject('realClients');
// Any port is free in a new network namespace.
const PORT = 8765;
const MODEL = `http://127.0.0.1:${PORT}`;

export const CLIENTS = {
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
  gemini: {
    file: '.gemini/settings.json',
    config: '{\n  "security": { "auth": { "selectedType": "gemini-api-key" } }\n}\n',
    env: { GOOGLE_GEMINI_BASE_URL: MODEL, GEMINI_API_KEY: 'none', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    command: [
      ...[process.execPath, path.join(modules, '@google/gemini-cli/bundle/gemini.js')],
      ...['-m', 'gemini-2.5-flash', '--approval-mode=yolo', '-p', 'go'],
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

/** One turn of a real client against the scripted model: `{exitCode, output, offer, result}`. */
export const drive = async (sandbox, { command, env }, toolInput) => {
  const job = JSON.stringify({ ip, port: PORT, toolInput, command });
  const { stdout } = await promisify(execFile)(
    unshare,
    ['--map-root-user', '--net', process.execPath, path.join(import.meta.dirname, 'session.mjs'), job],
    { cwd: sandbox.cwd, env: { ...sandbox.env, ...env }, maxBuffer: 2 ** 26 },
  );
  return JSON.parse(stdout);
};
