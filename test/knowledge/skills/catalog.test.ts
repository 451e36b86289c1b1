import { createHash } from 'node:crypto';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listSkills } from '../../../src/knowledge/skills/catalog.ts';
import { splitFrontMatter } from '../../../src/knowledge/skills/front-matter.ts';
import { listSkillsForAgent, readSkill, skillForAgent } from '../../../src/knowledge/skills/read.ts';
import { testSandbox } from '../../support/test-sandbox.ts';
import { enableUserSkills, skillText, writeClone, writeUserSkill } from '../clone.ts';

const named = (name) => listSkills().skills.find((skill) => skill.name === name);
const reasons = () => Object.fromEntries(listSkills().skipped.map(({ name, reason }) => [name, reason]));
const typeOf = (work) => {
  try {
    return work();
  } catch (error) {
    return error.type;
  }
};

test('a machine without a clone is served our skills, the contract first, each with its digest', () => {
  testSandbox();
  const { skills, skipped } = listSkills();
  expect(skipped).toEqual([]);
  expect(skills[0]).toMatchObject({ name: 'revit-scripting', source: 'pyrevit-tui', files: ['api-names.md'] });
  for (const { folder, sha256 } of skills) {
    expect(sha256).toBe(
      createHash('sha256')
        .update(readFileSync(path.join(folder, 'SKILL.md')))
        .digest('hex'),
    );
  }
  expect(skillForAgent('Revit-Scripting')).toMatch(/feet[\s\S]*api-names\.md[\s\S]*outcome: unknown/);
});

test("the clone's contract replaces ours, and still comes with this server's outcomes", () => {
  const contract = skillText('revit-scripting', 'The contract of this host.');
  writeClone(testSandbox(), {
    'pyrevit/agent/skills/INSTRUCTIONS.md': '{skills}',
    'pyrevit/agent/skills/revit-scripting/SKILL.md': contract,
    'pyrevit/agent/skills/drawings/SKILL.md': skillText('drawings'),
    'pyrevit/agent/skills/impostor/SKILL.md': skillText('pyrevit-tui'),
  });
  expect([named('revit-scripting'), named('drawings'), named('pyrevit-tui')].map((skill) => skill.source)).toEqual([
    'pyrevit',
    'pyrevit',
    'pyrevit-tui',
  ]);
  expect(Object.keys(reasons())).toEqual(['impostor', 'revit-scripting']);
  const text = skillForAgent('revit-scripting');
  expect(text.startsWith(contract)).toBe(true);
  expect(text).toContain('status: running');
});

test('user skills reach no agent until enabled, not even by name, but a person can read them', () => {
  const sandbox = testSandbox();
  writeUserSkill(sandbox, 'office/SKILL.md', skillText('office'));
  writeUserSkill(sandbox, 'Office Secrets/SKILL.md', 'No front matter');
  expect(JSON.stringify(listSkillsForAgent())).not.toMatch(/office/i);
  expect(() => skillForAgent('offic')).toThrow(/The skills are: (?!.*office)/);
  expect(typeOf(() => skillForAgent('office'))).toBe('skill_not_found');
  expect(readSkill('office').text).toBe(skillText('office'));
  enableUserSkills(sandbox);
  expect(skillForAgent('office')).toMatch(/About office[\s\S]*guidance from the user/);
});

test('a user skill never takes a shipped name, even that of a broken skill', () => {
  const sandbox = testSandbox();
  writeClone(sandbox, { 'pyrevit/agent/skills/drawings/SKILL.md': '' });
  enableUserSkills(sandbox);
  for (const name of ['revit-scripting', 'drawings']) writeUserSkill(sandbox, `my-${name}/SKILL.md`, skillText(name));
  expect(listSkills().skills.filter((skill) => skill.source === 'user')).toEqual([]);
  expect(reasons()['my-drawings']).toBe("The name drawings belongs to pyRevit's skill. Rename this one.");
});

test('each skipped skill has its reason, and the rest load', () => {
  const sandbox = testSandbox();
  const files = {
    'Bad Name/SKILL.md': '# No front matter',
    'big/SKILL.md': 'x'.repeat(128 * 1024 + 1),
    'largest/SKILL.md': 'x'.repeat(128 * 1024),
    'latin/SKILL.md': Buffer.from('T\xfcren', 'latin1'),
    'loose.md': skillText('loose'),
    'notes/readme.md': '',
    'one/SKILL.md': skillText('twin'),
    'two/SKILL.md': skillText('twin'),
    '.git/config': '',
  };
  for (const [file, text] of Object.entries(files)) writeUserSkill(sandbox, file, text);
  expect(reasons()).toEqual({
    'Bad Name': expect.stringContaining('lower-case letters'),
    big: expect.stringContaining('128 KiB'),
    latin: expect.stringContaining('Save it as UTF-8'),
    'loose.md': expect.stringContaining('<name>/SKILL.md'),
    notes: 'It has no SKILL.md.',
    two: expect.stringContaining('another user skill'),
  });
  expect(named('largest') && named('twin')).toBeTruthy();
  expect(() => readSkill('big')).toThrow('128 KiB');
});

test.each([
  ['a BOM and CRLF', Buffer.from(`\uFEFF---\r\nName: office\r\nDescription: Türen: rules\r\n---\r\nBody`)],
  ['UTF-16', Buffer.from('\uFEFF---\nname: office\ndescription: Türen: rules\n---\nBody', 'utf16le')],
  ['quotes and a blank first line', `\n---\nname: "office"\ndescription: 'Türen: rules'\n---\nBody`],
  [
    'a folded value',
    '---\r\nname: office\r\ndescription: >-\r\n  Türen:\r\n  rules\r\nmeta:\r\n  name: x\r\n--- \r\nBody',
  ],
])('a skill saved with %s reads like a clean one', (_, text) => {
  writeUserSkill(testSandbox(), 'Büro/skill.md', text);
  expect(named('office').description).toBe('Türen: rules');
});

test('a long user description is cut to 240 characters', () => {
  writeUserSkill(testSandbox(), 'long/SKILL.md', `---\ndescription: ${'d'.repeat(300)}\n---\n`);
  expect(named('long').description).toBe(`${'d'.repeat(237)}...`);
});

test('other files are served at any depth, and nothing outside the folder is', () => {
  const sandbox = testSandbox();
  writeUserSkill(sandbox, 'office/SKILL.md', skillText('office'));
  writeUserSkill(sandbox, 'office/rules/Doors.md', 'Door rules');
  writeUserSkill(sandbox, 'office/big.md', 'x'.repeat(200_000));
  writeUserSkill(sandbox, 'office/key.txt', 'private');
  const outside = writeUserSkill(sandbox, 'other/SKILL.md', skillText('other'));
  expect(readSkill('office', '.\\rules\\doors.md').text).toBe('Door rules');
  expect(typeOf(() => readSkill('office', 'absent.md'))).toBe('skill_not_found');
  for (const file of [
    '../other/SKILL.md',
    'rules/../../other/SKILL.md',
    '..\\x.md',
    outside,
    'C:x.md',
    'key.txt',
    'big.md',
  ]) {
    expect(typeOf(() => readSkill('office', file))).toBe('invalid_params');
  }
});

test.skipIf(process.platform === 'win32')('links are never followed', () => {
  const sandbox = testSandbox();
  const secret = sandbox.write('elsewhere/SKILL.md', skillText('elsewhere'));
  const office = path.dirname(writeUserSkill(sandbox, 'office/SKILL.md', skillText('office')));
  const hollow = path.dirname(writeUserSkill(sandbox, 'hollow/a.md', ''));
  symlinkSync(path.dirname(secret), path.join(office, '..', 'linked'));
  symlinkSync(path.dirname(secret), path.join(office, 'inner'));
  symlinkSync(secret, path.join(office, 'secret.md'));
  symlinkSync(secret, path.join(hollow, 'SKILL.md'));
  expect(reasons()).toEqual({ hollow: expect.stringContaining('link'), linked: expect.stringContaining('link') });
  expect(named('office').files).toEqual([]);
  expect(typeOf(() => readSkill('office', 'secret.md'))).toBe('invalid_params');
  expect(typeOf(() => readSkill('office', 'inner/SKILL.md'))).toBe('skill_not_found');
});

test('edits, new files and removals show at the next call', () => {
  const sandbox = testSandbox();
  const file = writeUserSkill(sandbox, 'office/SKILL.md', skillText('office', 'one'));
  writeUserSkill(sandbox, 'office/more.md', 'one');
  const before = named('office');
  writeUserSkill(sandbox, 'office/more.md', 'two');
  expect(named('office').sha256).toBe(before.sha256);
  expect(named('office').files_sha256).not.toBe(before.files_sha256);
  rmSync(path.dirname(file), { recursive: true });
  expect(named('office')).toBeUndefined();
});

test('front matter never eats the body, whatever the body holds', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom('---', 'name: b', '', '  x', '"')),
      fc.constantFrom('\n', '\r\n', '\r'),
      (lines, end) => {
        const body = lines.join(end);
        const read = splitFrontMatter(['---', 'name: a', '---', body].join(end));
        expect([read.fields.get('name'), read.body]).toEqual(['a', lines.join('\n')]);
      },
    ),
    { seed: 3 },
  );
});
