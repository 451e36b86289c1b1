import path from 'node:path';
import { expect, test } from 'vitest';
import { applyCase, OVERRIDE_CASES } from '../clients/override-cases.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { CLIENTS, drive } from './drive.ts';

test.each(OVERRIDE_CASES)('%s is hidden by %s (%#)', async (name, setting, files) => {
  const sandbox = testSandbox();
  sandbox.write(path.join(sandbox.env.HOME, CLIENTS[name].file), CLIENTS[name].config);
  await applyCase(sandbox, name, files);
  const { exitCode, output, offer = '' } = await drive(sandbox, CLIENTS[name]);
  expect(exitCode, output).toBe(0);
  expect(/pyrevit.tui_+get_context|"name":"get_context"/.test(offer), output).toBe(setting === null);
});
