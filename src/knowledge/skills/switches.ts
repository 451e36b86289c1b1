import { Failure } from '../../platform/errors.ts';
import { setAgentConfig } from '../../settings/change-agent-config.ts';
import type { CloneHint } from '../../settings/clone.ts';
import { updateSettings } from '../../settings/own.ts';
import { listSkills, type SkillCatalog } from './catalog.ts';
import { findSkill } from './read.ts';

/**
 * Switches the named user skills, or with no names user skills as a whole (pyRevit's `user_skills`, which leaves each
 * skill's own switch as it is). Returns the catalog afterwards.
 */
export const switchSkills = async (names: string[], on: boolean, hint?: CloneHint): Promise<SkillCatalog> => {
  if (names.length === 0) {
    await setAgentConfig('user_skills', on, hint);
    return listSkills(hint);
  }
  const catalog = listSkills(hint);
  const chosen = names.map((name) => findSkill(name, catalog));
  const shipped = chosen.find((skill) => skill.source !== 'user');
  if (shipped) {
    throw new Failure(
      'invalid_params',
      `${shipped.name} ships with ${shipped.source} and is always on. Name a user skill.`,
    );
  }
  const switched = chosen.map((skill) => skill.name);
  await updateSettings(({ disabled_skills }) => ({
    disabled_skills: [...new Set([...disabled_skills, ...switched])].filter((name) => !on || !switched.includes(name)),
  }));
  return listSkills(hint);
};
