import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { referencePages } from '../scripts/reference-pages.ts';
import { packagePath } from '../src/platform/paths.ts';
import { setMark } from './frame/support.ts';
import { startPractice } from './support/practice.ts';
import { startScriptedHost } from './support/scripted-host.ts';
import { openTerminal } from './support/terminal.ts';
import { testSandbox } from './support/test-sandbox.ts';

const pages = [
  'README.md',
  ...readdirSync(packagePath('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(packagePath(page), 'utf8');

const commandsIn = (page: string) =>
  [...read(page).matchAll(/^```(?:sh|powershell)\n([\s\S]*?)^```/gm)]
    .flatMap(([, block]) => block.split('\n'))
    .filter((line) => /^pyrevit-tui\b/.test(line))
    .map((line) => line.replace(/\s+(#|>).*/, ''));

const wordsOf = (line: string) =>
  line
    .match(/(?:"[^"]*"|\S)+/g)
    .slice(1)
    .map((word) => word.replaceAll('"', ''));

test('the generated reference pages are current (npm run docs)', async () => {
  for (const [name, text] of Object.entries(await referencePages())) expect(read(`docs/${name}`)).toBe(text);
});

test.each(pages)('every link in %s leads to a file and heading that exist', (page) => {
  const anchorsOf = (file: string) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, target, anchor]) => {
    const file = target ? path.join(packagePath(page), '..', target) : packagePath(page);
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
  expect(page === 'README.md' || read('README.md').includes(`(${page})`)).toBe(true);
});

/** A workstation with pyRevit, a running Revit, an MCP client, and the files that the examples name. */
const workstation = async (needsPractice: boolean, needsChange: boolean) => {
  const sandbox = testSandbox();
  sandbox.write(path.join(sandbox.env.APPDATA, 'pyRevit-Master/pyrevitlib/pyrevit/version'), '7.0.0.26278+2233');
  sandbox.write(path.join(sandbox.pyrevit, 'pyRevit_config.ini'), '[agent]\nenabled = true\n');
  sandbox.write(path.join(sandbox.env.HOME, '.cursor/mcp.json'), '{}');
  sandbox.write('schema.json', '{"type": "object", "properties": {"label": {"type": "string"}}}');
  sandbox.write('door_checks/doors_mcp.py', read('docs/hosts.md').match(/^```python\n([^`]*)/m)[1]);
  sandbox.write('Jobs/Clinic.rvt', '');
  for (const name of ['check', 'mark', 'renumber', 'audit', 'count_walls']) sandbox.write(`${name}.py`, 'result = 1\n');
  for (const name of ['model', 'clinic', 'site'])
    copyFileSync(packagePath('samples/sample-building.ifc'), path.join(sandbox.cwd, `${name}.ifc`));
  const [host] = await Promise.all([
    startScriptedHost(sandbox, { generation: 'K', policy: 'ask' }),
    needsPractice && startPractice(sandbox),
  ]);
  if (needsChange) await host.always({ matching: '"modify"', prompt: 'keep' });
  const earlier = needsChange ? [sandbox.write('kept.py', setMark('D-201')), '--mode=modify'] : ['check.py'];
  const { request_id } = (await sandbox.run(['agent', 'run', ...earlier])).json;
  const localise = (line: string) =>
    line
      .replace(/req-[0-9a-f]{12}/, request_id)
      .replace('18344', host.pid)
      .replace('D:\\Jobs\\**\\', 'Jobs/**/');
  return { sandbox, localise };
};

test.each(pages.filter((page) => commandsIn(page).length > 0))('the commands in %s work as typed', async (page) => {
  const lines = commandsIn(page);
  const { sandbox, localise } = await workstation(
    lines.some((line) => / (hosts |agent .*practice)/.test(line)),
    lines.some((line) => line.includes(' revert ')),
  );
  let printed = '';
  for (const line of lines) {
    const withFoundId = line.replace(/(\w+)\.\d+\.\w{10,}/, (_, name) => printed.match(`${name}\\.\\d+\\.\\w+`)[0]);
    const words = wordsOf(localise(withFoundId));
    const terminal = openTerminal(sandbox, words);
    terminal.child.onData((text) => text.includes('[y/N]') && terminal.type('y\r'));
    if (words.length === 0) await terminal.see('Runs').then(() => terminal.type('q'));
    else if (words[0] === 'practice' && /\.ifc|^practice( --\S+)*$/.test(words.join(' ')))
      await terminal.see(/ready/i).then(() => terminal.type('\x03'));
    else if (words[0] === 'mcp' && words[1].startsWith('--')) terminal.type('\x04');
    expect(await terminal.ended, `${line}\n${terminal.raw()}`).toBe(0);
    printed += terminal.raw();
  }
});
