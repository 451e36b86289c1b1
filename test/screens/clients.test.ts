import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openConsole, selecting, without } from '../support/console.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('a client is registered and removed only after its difference was shown', async () => {
  const sandbox = testSandbox();
  const original = '{"mcpServers": {"other": {"command": "x", "env": {"KEY": "secret"}}}}\n';
  const file = sandbox.write(path.join(sandbox.env.HOME, '.cursor', 'mcp.json'), original);
  const ui = await openConsole(sandbox);
  await ui.press('5', selecting('Cursor +user +○ not registered'));
  expect(await ui.press('i', 'Register with Cursor?')).toMatch(/\+ .*"pyrevit-tui"[\s\S]*mcp install cursor/);
  await ui.press('n', without('Register with'));
  expect(readFileSync(file, 'utf8')).toBe(original);
  await ui.press('i', 'Register with Cursor?');
  await ui.agree(selecting('✓ registered'));
  await ui.press('1', '✓ Connect your coding agent');
  await ui.press('5', selecting('✓ registered'));
  await ui.press('x', /Remove from Cursor\?[\s\S]*- .*"pyrevit-tui"/);
  await ui.agree(selecting('not registered'));
  expect(readFileSync(file, 'utf8')).toBe(original);
  expect(ui.raw()).not.toContain('secret');
});
