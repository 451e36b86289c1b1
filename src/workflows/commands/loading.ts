// What pyRevit's loader makes of an extension: whether it loads it, for whom, in which Revit, and on which engine.

import path from 'node:path';
import { parse } from 'jsonc-parser';
import { readText } from '../../platform/decode.ts';
import { Failure } from '../../platform/errors.ts';
import { ifPresent } from '../../platform/files.ts';
import { isJsonObject, type JsonObject } from '../../platform/json.ts';
import { traced } from '../../platform/trace.ts';
import { isExtensionDisabled } from '../../settings/extension-folders.ts';

/** What only the Revit that runs a command can judge. frame/python/command.py does, before the script. */
export type Conditions = { min_year?: number; max_year?: number; users?: string[]; groups?: string[] };

export type Extension = { conditions: Conditions; engine?: string };

export type RegistryEntry = JsonObject & { name: string };

/** The entries of registries such as `extensions.json`, whose access lists add to an extension's own. */
export const readRegistry = (files: string[]): RegistryEntry[] =>
  files.flatMap((file) => {
    const parsed: unknown = traced('Reading a registry', () => ifPresent(() => parse(readText(file))));
    const entries = isJsonObject(parsed) && Array.isArray(parsed.extensions) ? parsed.extensions : [parsed];
    return entries.filter(
      (entry): entry is RegistryEntry => isJsonObject(entry) && typeof entry.name === 'string' && entry.name !== '',
    );
  });

const namesIn = (list: unknown): string[] =>
  Array.isArray(list) ? list.map((name) => String(name ?? '')).filter((name) => name.trim()) : [];

/** Undefined when it is switched off. An access list that cannot be read throws, as it keeps pyRevit from loading it. */
export const readExtension = (folder: string, registry: RegistryEntry[]): Extension | undefined => {
  const file = path.join(folder, 'extension.json');
  const text = ifPresent(() => readText(file)) ?? '{}';
  const faults: never[] = [];
  const parsed: unknown = parse(text, faults, { allowTrailingComma: true });
  const manifest = faults.length === 0 && isJsonObject(parsed) ? parsed : {};
  const isOffByDefault = !/^\s*(true)?\s*$/i.test(String(manifest.default_enabled ?? ''));
  if (isExtensionDisabled(path.basename(folder), isOffByDefault)) return undefined;

  const unreadable = new Failure('bad_bundle', `${file}: authusers and authgroups must be lists of names. Mend it.`);
  if (manifest !== parsed && /authusers|authgroups/i.test(text)) throw unreadable;
  const ownNames = [path.parse(folder).name, manifest.name].map((name) => String(name ?? '').toLowerCase());
  const registered = registry.filter(({ name }) => ownNames.includes(name.toLowerCase()));
  const [users, groups] = (['authusers', 'authgroups'] as const).map((key) => {
    const list = manifest[key] ?? [];
    if (namesIn(list).length === 0 && !(Array.isArray(list) && list.length === 0)) throw unreadable;
    const names = [manifest, ...registered].flatMap((source) => namesIn(source[key]));
    return names.length > 0 ? names : undefined;
  });
  const { engine } = manifest;
  const type = isJsonObject(engine) ? engine.type : engine;
  return { conditions: { users, groups }, engine: typeof type === 'string' ? type.trim().toLowerCase() : undefined };
};

/** Narrowed by the years of one bundle.yaml, which pyRevit reads line by line. They hold for all below it too. */
export const withYearsOf = (file: string, above: Conditions): Conditions => {
  const text = readText(file);
  const [min = above.min_year, max = above.max_year] = (['min', 'max'] as const).map((end) => {
    const given = text.match(new RegExp(String.raw`^${end}_revit_version[ \t]*:[ \t'"]*([^\s'"#]*)`, 'im'))?.[1];
    if (!given) return undefined;
    if (!/^\d+$/.test(given)) throw new Failure('bad_bundle', `${file}: ${end}_revit_version must be a year. Mend it.`);
    return Math[end === 'min' ? 'max' : 'min'](Number(given), above[`${end}_year`] ?? Number(given));
  });
  return { ...above, min_year: min, max_year: max };
};

/** For a list of commands. The names of users and groups stay out of it. */
export const describeConditions = ({ min_year, max_year, users, groups }: Conditions): string | undefined =>
  [min_year && `from Revit ${min_year}`, max_year && `up to Revit ${max_year}`, (users || groups) && 'for some users']
    .filter(Boolean)
    .join(', ') || undefined;
