import path from 'node:path';
import { sha256 } from '../../platform/digest.ts';
import { errorMessage } from '../../platform/errors.ts';
import { listFolder } from '../../platform/files.ts';
import { packagePath, pyrevitAgentFolder } from '../../platform/paths.ts';
import { readAgentConfig } from '../../settings/agent-config.ts';
import { type CloneHint, findClone } from '../../settings/clone.ts';
import { readSettings } from '../../settings/own.ts';
import { cacheByStamps, type Look } from '../../settings/stamps.ts';
import { shorten } from '../shorten.ts';
import { readSkillFolder, type SkillFile } from './folder.ts';

export type SkillSource = 'pyrevit' | 'pyrevit-tui' | 'user';

export type Skill = {
  name: string;
  description: string;
  source: SkillSource;
  /** Of SKILL.md, as pyRevit reports it. */
  sha256: string;
  /** Over the names and digests of all its files, when it has more than SKILL.md. */
  files_sha256?: string;
  /** Whether agents get it. */
  enabled: boolean;
  /** Its own switch, which counts only while user skills as a whole are on. */
  switched_off: boolean;
  folder: string;
  /** The other markdown files. */
  files: string[];
};

export type SkippedSkill = { name: string; source: SkillSource; folder: string; reason: string };

export type SkillCatalog = {
  skills: Skill[];
  skipped: SkippedSkill[];
  user_skills: boolean;
  user_folder: string;
  clone?: string;
};

/** The skill that holds the script contract. The clone's replaces ours, since it describes the host that runs. */
export const CONTRACT_SKILL = 'revit-scripting';

/** The skill about this server's outcomes and long calls. Nothing replaces it. */
export const SERVER_SKILL = 'pyrevit-tui';

/** Every skill, user skills that are off included, as the files are now. */
export const listSkills = (hint?: CloneHint): SkillCatalog => loadSkills(hint).catalog;

export const loadSkills = (hint?: CloneHint): { catalog: SkillCatalog; files: Map<string, SkillFile[]> } => {
  const clone = findClone(hint)?.path;
  const { user_skills } = readAgentConfig(hint);
  const user_folder = path.join(pyrevitAgentFolder(), 'skills');
  const { found, skipped, files } = cached([clone, user_folder], (look) => scan(clone, user_folder, look));
  const { disabled_skills } = readSettings();
  const skills = found.map((skill) => {
    const switched_off = skill.source === 'user' && disabled_skills.includes(skill.name);
    return { ...skill, switched_off, enabled: skill.source !== 'user' || (user_skills && !switched_off) };
  });
  return { catalog: { skills, skipped, user_skills, user_folder, clone }, files };
};

type Scan = {
  found: Omit<Skill, 'enabled' | 'switched_off'>[];
  skipped: SkippedSkill[];
  files: Map<string, SkillFile[]>;
};

const cached = cacheByStamps<Scan>();

const MAX_SKILLS = 200;
const MAX_DESCRIPTION = { pyrevit: 1024, 'pyrevit-tui': 1024, user: 240 };
const OWNERS = { pyrevit: "pyRevit's", 'pyrevit-tui': "pyrevit-tui's", user: 'another user' };

const scan = (clone: string | undefined, userFolder: string, look: Look): Scan => {
  const result: Scan = { found: [], skipped: [], files: new Map() };
  if (clone) addSource(result, 'pyrevit', path.join(clone, 'pyrevitlib', 'pyrevit', 'agent', 'skills'), look);
  addSource(result, 'pyrevit-tui', packagePath('skills'), look);
  addSource(result, 'user', userFolder, look);
  const rank = (name: string): string => (name === CONTRACT_SKILL ? '' : name);
  result.found.sort((a, b) => (rank(a.name) < rank(b.name) ? -1 : 1));
  return result;
};

const addSource = (result: Scan, source: SkillSource, root: string, look: Look): void => {
  const skip = (folder: string, reason: string): void => {
    result.skipped.push({ name: path.basename(folder), source, folder, reason });
  };
  let names: string[] = [];
  try {
    if (look(root)) names = listFolder(root).filter((name) => !name.startsWith('.'));
  } catch (error) {
    skip(root, errorMessage(error));
  }
  if (names.length > MAX_SKILLS) skip(root, `Only the first ${MAX_SKILLS} of its ${names.length} entries are read.`);

  for (const folder of names
    .sort()
    .slice(0, MAX_SKILLS)
    .map((name) => path.join(root, name))) {
    if (look(folder)?.isFile()) {
      if (source === 'user' && /\.md$/i.test(folder))
        skip(folder, 'A skill is a folder. Save this as <name>/SKILL.md.');
      continue;
    }
    try {
      const { name, description, files, sha256: digest } = readSkillFolder(folder, look);
      const holder = holderOf(name, source, result);
      if (holder) {
        skip(
          folder,
          `The name ${name} belongs to ${OWNERS[holder]} skill.${source === 'user' ? ' Rename this one.' : ''}`,
        );
        continue;
      }
      const served = files.filter((file) => 'text' in file);
      result.files.set(name, files);
      result.found.push({
        name,
        description: shorten(description, MAX_DESCRIPTION[source]),
        source,
        sha256: digest,
        ...(served.length > 1 && {
          files_sha256: sha256(served.map((file) => `${file.sha256}  ${file.name}\n`).join('')),
        }),
        folder,
        files: served.slice(1).map((file) => file.name),
      });
    } catch (error) {
      skip(folder, errorMessage(error));
    }
  }
};

/** A shipped name stays taken for users even while its skill is broken. */
const holderOf = (name: string, source: SkillSource, { found, skipped }: Scan): SkillSource | undefined => {
  if (name === SERVER_SKILL && source !== 'pyrevit-tui') return 'pyrevit-tui';
  const broken = source === 'user' ? skipped.filter((skill) => skill.source !== 'user') : [];
  return [...found, ...broken].find((skill) => skill.name === name)?.source;
};
