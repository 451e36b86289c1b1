import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../../platform/decode.ts';
import { sha256 } from '../../platform/digest.ts';
import { errorMessage, Failure } from '../../platform/errors.ts';
import { listFolder } from '../../platform/files.ts';
import type { Look } from '../../settings/stamps.ts';
import { splitFrontMatter } from './front-matter.ts';

/** One markdown file of a skill: its text, or why it is not served. */
export type SkillFile = { name: string } & ({ text: string; sha256: string } | { refusal: string });

/** `files` starts with SKILL.md. */
export type SkillFolder = { name: string; description: string; sha256: string; files: SkillFile[] };

export const MAIN_FILE = 'SKILL.md';

const NAME = /^[a-z0-9][a-z0-9-]{0,63}$/;
const MAX_FILE_BYTES = 128 * 1024;
const MAX_FILES = 100;
const MAX_ENTRIES = 2000;

/** Reads a whole skill at once, so that the text served is the text that was hashed. Throws why it is no skill. */
export const readSkillFolder = (folder: string, look: Look): SkillFolder => {
  if (lstatSync(folder).isSymbolicLink()) throw refuse('Its folder is a link. Put the real folder here.');
  const names = markdownFiles(folder, look);
  const mainName = names.find((name) => name.toLowerCase() === MAIN_FILE.toLowerCase());
  if (!mainName) throw refuse(`It has no ${MAIN_FILE}.`);
  const main = readFile(folder, mainName, look);
  if ('refusal' in main) throw refuse(main.refusal);
  if (!main.text.trim()) throw refuse(`${MAIN_FILE} is empty.`);

  const { fields } = splitFrontMatter(main.text);
  const name = fields.get('name') || path.basename(folder);
  if (!NAME.test(name)) {
    const rule = 'Use up to 64 lower-case letters, digits and hyphens, starting with a letter or digit.';
    throw refuse(`Its name "${name.slice(0, 80)}" is not allowed. ${rule}`);
  }
  const others = names.filter((file) => file !== mainName).map((file) => readFile(folder, file, look));
  return { name, description: fields.get('description') ?? '', sha256: main.sha256, files: [main, ...others] };
};

const refuse = (reason: string): Failure => new Failure('invalid_skill', reason);

/** Relative names with forward slashes. Hidden folders, such as `.git`, and linked ones are not entered. */
const markdownFiles = (folder: string, look: Look): string[] => {
  const found: string[] = [];
  const entries = [''];
  for (const entry of entries) {
    const file = path.join(folder, entry);
    if (lstatSync(file).isDirectory()) {
      look(file);
      const inside = listFolder(file).filter((name) => !name.startsWith('.'));
      if (entries.length + inside.length > MAX_ENTRIES) throw refuse(`It holds over ${MAX_ENTRIES} files and folders.`);
      entries.push(...inside.sort().map((name) => path.posix.join(entry, name)));
    } else if (/\.md$/i.test(entry)) found.push(entry);
  }
  if (found.length > MAX_FILES) throw refuse(`It holds over ${MAX_FILES} markdown files.`);
  return found;
};

const readFile = (folder: string, name: string, look: Look): SkillFile => {
  const file = path.join(folder, name);
  try {
    look(file);
    const stats = lstatSync(file);
    if (!stats.isFile()) return { name, refusal: `${name} is a link, not a file. Put the real file here.` };
    if (stats.size > MAX_FILE_BYTES) return { name, refusal: `${name} is over 128 KiB. Split it into several files.` };
    const bytes = readFileSync(file);
    return { name, text: decodeText(bytes, name), sha256: sha256(bytes) };
  } catch (error) {
    return { name, refusal: errorMessage(error) };
  }
};
