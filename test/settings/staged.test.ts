import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('what pyRevit saves while our copy is staged is kept', async () => {
  const sandbox = testSandbox();
  const file = pyrevitFiles(sandbox).user('[agent]\npolicy = "ask"\n');
  const saved = '[core]\nrocketmode = true\n[agent]\npolicy = "ask"\n';
  const pyrevit = sandbox.write(
    'pyrevit.mjs',
    `import fs from 'node:fs';
    const write = fs.writeFileSync;
    fs.writeFileSync = (to, ...rest) => {
      write(to, ...rest);
      if (!String(to).includes('.ini.')) return;
      fs.writeFileSync = write;
      write(${JSON.stringify(file)}, ${JSON.stringify(saved)});
    };`,
  );
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(pyrevit)}` };
  expect((await sandbox.run(['configs', 'agent', 'policy', 'readonly'], { env })).code).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(saved.replace('ask', 'readonly'));
  expect(readdirSync(sandbox.pyrevit)).toEqual(['pyRevit_config.ini']);
});

test.each(['install', 'uninstall', 'status'])(
  "mcp %s sweeps a killed install's copy, and nothing else",
  async (next) => {
    const sandbox = testSandbox();
    const file = sandbox.write(`${sandbox.env.HOME}/.claude.json`, '{"mcpServers": {"a": {"env": {"KEY": "s3cret"}}}}');
    sandbox.write(`${file}.20260131`, "the user's own backup");
    const copies = () => readdirSync(sandbox.env.HOME).filter((name) => name.startsWith('.claude.json.'));
    mkdirSync(`${file}.lock`);
    const install = sandbox.start(['mcp', 'install', 'claude']);
    await expect.poll(copies).toHaveLength(3);
    install.kill('SIGKILL');
    await once(install, 'exit');
    rmdirSync(`${file}.lock`);
    expect((await sandbox.run(['mcp', next, 'claude'])).code).toBe(0);
    expect(copies()).toEqual(['.claude.json.20260131']);
  },
);
