import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Writes the licence of every package that went into the bundle. */
export const writeNotices = (root: string, bundledFiles: string[], target: string): void => {
  const folders = bundledFiles.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => noticeOf(path.resolve(root, folder))).sort();
  writeFileSync(target, `Libraries bundled in pyrevit-tui\n\n${notices.join(`\n${'-'.repeat(80)}\n\n`)}`);
};

const noticeOf = (folder: string): string => {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
  return `${[`${name} ${version} (${license})`, ...texts].join('\n\n')}\n`;
};
