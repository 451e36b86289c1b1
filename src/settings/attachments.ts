// Revit's add-in manifests, which say what clone each Revit year loads.
import path from 'node:path';
import { readText } from '../platform/decode.ts';
import { appDataFolder, programDataFolder } from '../platform/paths.ts';
import { namesIn, programFilesFolder } from './places.ts';
import type { Look } from './stamps.ts';

const FIRST_YEAR_IN_PROGRAM_FILES = 2027;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", quot: '"', lt: '<', gt: '>' };

export const isClone = (folder: string, look: Look): boolean =>
  look(path.join(folder, 'pyrevitlib', 'pyrevit'))?.isDirectory() ?? false;

/** The years that have an add-ins folder, newest first. */
export const addinYears = (look: Look): string[] => {
  const names = addinRoots().flatMap((root) => namesIn(root, look));
  return [...new Set(names.filter((name) => /^20\d\d$/.test(name)))].sort().reverse();
};

export const attachedClone = (year: string, look: Look): string | undefined => {
  for (const root of addinRoots(Number(year))) {
    const folder = path.join(root, year);
    const names = namesIn(folder, look).filter((name) => /\.addin$/i.test(name));
    // An office has dozens of add-ins, and pyRevit's nearly always has its usual name.
    const usualFirst = new Set([...names.filter((name) => /pyrevit/i.test(name)), ...names]);
    for (const name of usualFirst) {
      const manifest = path.join(folder, name);
      const loader = loaderIn(manifest);
      if (loader === undefined) continue;
      look(manifest);
      const clone = cloneAround(path.resolve(folder, loader.replaceAll('\\', path.sep)), look);
      if (clone) return clone;
    }
  }
  return undefined;
};

const addinRoots = (year: number = FIRST_YEAR_IN_PROGRAM_FILES): string[] =>
  [year >= FIRST_YEAR_IN_PROGRAM_FILES && programFilesFolder(), programDataFolder(), appDataFolder()].flatMap((base) =>
    base ? path.join(base, 'Autodesk', 'Revit', 'Addins') : [],
  );

const loaderIn = (manifest: string): string | undefined => {
  let xml: string;
  try {
    xml = readText(manifest);
  } catch {
    // Another vendor's manifest, in an encoding of its own.
    return undefined;
  }
  return xml
    .replace(/<!--.*?(?:-->|$)/gs, '')
    .split(/<AddIn\b/i)
    .find((addin) => /<Name>\s*PyRevitLoader\s*<\/Name>/i.test(addin))
    ?.match(/<Assembly>([^<]*)<\/Assembly>/i)?.[1]
    ?.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .trim();
};

const cloneAround = (file: string, look: Look): string | undefined => {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return isClone(folder, look) ? folder : cloneAround(folder, look);
};
