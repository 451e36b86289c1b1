import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadProgram } from '../../src/commands/program.ts';
import { packagePath } from '../../src/platform/paths.ts';
import { globalKeyGroup } from '../../src/screens/shell/global-keys.tsx';
import { nameOfKeys } from '../../src/screens/shell/keys.ts';
import { navigation } from '../../src/screens/shell/navigation.ts';
import { SCREENS } from '../../src/screens/table.ts';

navigation.screens = SCREENS;
const views = await Promise.all(SCREENS.map(async ({ load }) => (await load()).view.keyGroups()));
const groups = [globalKeyGroup(), views[0].at(-1), ...views.flatMap((view) => view.slice(0, -1))];

test('the key reference is current; run this with -u to write it', async () => {
  const page = packagePath('docs', 'console.md');
  const tables = groups.map(({ title, keys }) => {
    const rows = keys.map((key) => {
      const names = nameOfKeys(key).map((name) => `\`${name}\``);
      return `| ${names.join(' ')} | ${key.help} | ${key.cli ? `\`${key.cli}\`` : ''} |`;
    });
    return [`### ${title}`, '', '| Key | Does | Command |', '|---|---|---|', ...rows].join('\n');
  });
  const [manual] = readFileSync(page, 'utf8').split('\n### Everywhere');
  await expect(`${manual}\n${tables.join('\n\n')}\n`).toMatchFileSnapshot(page);
});

test('every command that a key names exists, with its options', async () => {
  const program = await loadProgram();
  for (const { cli } of groups.flatMap(({ keys }) => keys).filter((key) => key.cli)) {
    let command = program;
    for (const word of cli.split(' ').filter((part) => /^[a-z-]/.test(part))) {
      if (word.startsWith('--'))
        expect(
          command.options.map(({ long }) => long),
          cli,
        ).toContain(word.split('=')[0]);
      else command = command.commands.find((child) => child.name() === word);
      expect(command, cli).toBeDefined();
    }
  }
});

test('no screen takes a key that must work everywhere', () => {
  const reserved = globalKeyGroup().keys.flatMap(({ keys }) => keys);
  const taken = views.flat().flatMap(({ keys }) => keys.flatMap((key) => key.keys));
  expect(taken.filter((key) => reserved.includes(key))).toEqual([]);
});
