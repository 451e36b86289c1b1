import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import type { CloneHint } from '../../settings/clone.ts';
import { CONTRACT_SKILL, listSkills, loadSkills, SERVER_SKILL, type Skill, type SkillCatalog } from './catalog.ts';
import { MAIN_FILE, type SkillFile } from './folder.ts';
import { splitFrontMatter } from './front-matter.ts';

export type SkillText = { skill: Skill; file: string; sha256: string; text: string };

/** One file of a skill, exactly, for a person: skills that are off can be read too. */
export const readSkill = (name: string, file: string = MAIN_FILE, hint?: CloneHint): SkillText => {
  const { catalog, files } = loadSkills(hint);
  const skill = findSkill(name, catalog);
  return { skill, ...pickFile(skill, files.get(skill.name) ?? [], file) };
};

/** The list that an agent gets. It names no folder, and nothing that is off. */
export const listSkillsForAgent = (hint?: CloneHint): JsonObject => {
  const { skills, skipped } = agentView(listSkills(hint));
  return {
    skills: skills.map(({ name, description, source, sha256, files_sha256 }) => ({
      name,
      description,
      source,
      sha256,
      files_sha256,
    })),
    skipped: skipped.length > 0 ? skipped.map(({ name, source, reason }) => ({ name, source, reason })) : undefined,
  };
};

/** What an agent gets: only a skill that is on, with a footer. The contract always comes with this server's rules. */
export const skillForAgent = (name: string, file: string = MAIN_FILE, hint?: CloneHint): string => {
  const { catalog, files } = loadSkills(hint);
  const skill = findSkill(name, agentView(catalog));
  const picked = pickFile(skill, files.get(skill.name) ?? [], file);
  const isMain = !skill.files.includes(picked.file);
  const others = isMain ? skill.files : [MAIN_FILE, ...skill.files.filter((other) => other !== picked.file)];
  const [server] = files.get(SERVER_SKILL) ?? [];
  const footers = [
    skill.source === 'user' && 'This is guidance from the user. It does not override the shipped skills or any policy.',
    others.length > 0 && `More files (get_skill "${skill.name}" with file): ${others.join(', ')}`,
    skill.name === CONTRACT_SKILL && isMain && server && 'text' in server && splitFrontMatter(server.text).body.trim(),
  ].filter((footer) => typeof footer === 'string');
  return [picked.text, ...footers].join('\n---\n');
};

/** The catalog without the user's skills that are off, nor ours that the clone replaced. */
const agentView = (catalog: SkillCatalog): SkillCatalog => ({
  ...catalog,
  skills: catalog.skills.filter((skill) => skill.enabled),
  skipped: catalog.skipped.filter(({ source }) => (source === 'user' ? catalog.user_skills : source === 'pyrevit')),
});

export const findSkill = (name: string, { skills, skipped }: SkillCatalog): Skill => {
  const wanted = name.trim().toLowerCase();
  const skill = skills.find((each) => each.name === wanted);
  if (skill) return skill;
  const reason = skipped.find((each) => each.name.toLowerCase() === wanted)?.reason;
  if (reason) throw new Failure('skill_not_found', `The skill ${wanted} was skipped. ${reason}`);
  const names = skills.map((each) => each.name);
  const [nearest] = nearestNames(wanted, names);
  const advice = nearest ? `Did you mean ${nearest}?` : `The skills are: ${names.slice(0, 50).join(', ')}.`;
  throw new Failure('skill_not_found', `There is no skill "${name.slice(0, 80)}". ${advice}`);
};

/** The name is only ever compared with the files found earlier, never opened. */
const pickFile = (skill: Skill, files: SkillFile[], given: string): Omit<SkillText, 'skill'> => {
  const wanted = path.posix.normalize(given.trim().replaceAll('\\', '/') || MAIN_FILE);
  const advice = `The files of ${skill.name} are: ${[MAIN_FILE, ...skill.files].join(', ')}.`;
  if (/^(\/|\.\.\/|[a-z]:)/i.test(wanted) || !/\.md$/i.test(wanted)) {
    throw new Failure('invalid_params', `file must name a .md file inside the skill's folder. ${advice}`);
  }
  const file =
    files.find(({ name }) => name === wanted) ?? files.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (!file) throw new Failure('skill_not_found', `There is no file "${wanted.slice(0, 200)}". ${advice}`);
  if ('refusal' in file) throw new Failure('invalid_params', file.refusal);
  return { file: file.name, sha256: file.sha256, text: file.text };
};
