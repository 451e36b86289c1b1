import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import type { Skill, SkillCatalog } from '../knowledge/skills/catalog.ts';
import type { CloneHint } from '../settings/clone.ts';
import { jsonOption } from './options.ts';
import { printAs, tell } from './output.ts';
import { formatTable } from './table.ts';

export const commands = (): CommandUnknownOpts[] => [
  new Command('skills')
    .description('List, read and switch the guidance that agents get')
    .addCommand(list(), { isDefault: true })
    .addCommand(show())
    .addCommand(toggle('enable', 'on'))
    .addCommand(toggle('disable', 'off')),
];

const list = (): CommandUnknownOpts =>
  new Command('list')
    .description('List every skill with its source, digest and state, and each skipped one with the reason')
    .addOption(jsonOption())
    .action(async (options) => {
      const { listSkills } = await import('../knowledge/skills/catalog.ts');
      printAs(options, listSkills(await clone()), describeCatalog);
    });

const show = (): CommandUnknownOpts =>
  new Command('show')
    .description('Print a skill, whether it is on or off')
    .argument('<name>', 'The skill')
    .argument('[file]', "Another markdown file in the skill's folder")
    .addOption(jsonOption())
    .action(async (name, file, options) => {
      const { readSkill } = await import('../knowledge/skills/read.ts');
      const read = readSkill(name, file, await clone());
      printAs(options, read, ({ text }) => text.trimEnd());
      if (!options.json && !file && read.skill.files.length > 0) tell(`More files: ${read.skill.files.join(', ')}`);
    });

const toggle = (verb: string, state: 'on' | 'off'): CommandUnknownOpts =>
  new Command(verb)
    .description(`Switch user skills ${state}: the named ones, or with no name all together`)
    .argument('[names...]', 'User skills')
    .addOption(jsonOption())
    .action(async (names, options) => {
      const { switchSkills } = await import('../knowledge/skills/switches.ts');
      if (names.length === 0 && state === 'on')
        await (await import('../requests/loosening.ts')).changeAgentSetting('cli', 'user_skills', true, await clone());
      printAs(options, await switchSkills(names, state === 'on', await clone()), (catalog) =>
        [...names.map((name) => `${name} is switched ${state}.`), describeUserSkills(catalog)].join('\n'),
      );
    });

const clone = async (): Promise<CloneHint> => (await import('../knowledge/loaded-clone.ts')).loadedClone();

const describeCatalog = (catalog: SkillCatalog): string => {
  const row = (skill: Skill): string[] => [
    skill.name,
    skill.source,
    skill.enabled ? 'on' : 'off',
    skill.sha256.slice(0, 12),
    skill.description,
  ];
  return [
    formatTable([['NAME', 'SOURCE', 'STATE', 'SHA-256', 'DESCRIPTION'], ...catalog.skills.map(row)]),
    formatTable(catalog.skipped.map(({ folder, reason }) => [`Skipped ${folder}: ${reason}`])),
    describeUserSkills(catalog),
  ]
    .filter(Boolean)
    .join('\n\n');
};

const describeUserSkills = ({ skills, user_skills, user_folder }: SkillCatalog): string => {
  if (!user_skills) return `User skills (${user_folder}) are off. To switch them on: pyrevit-tui skills enable`;
  const off = skills.filter((skill) => skill.switched_off).map((skill) => skill.name);
  return `User skills (${user_folder}) are on${off.length > 0 ? `, except ${off.join(', ')}` : ''}.`;
};
