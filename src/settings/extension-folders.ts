// Where pyRevit looks for extensions. An extension's section can hold credentials, so only `disabled` is taken from it.
import path from 'node:path';
import { appDataFolder } from '../platform/paths.ts';
import { readAgentConfig } from './agent-config.ts';
import { findClone } from './clone.ts';
import { decodeBoolean } from './ini-values.ts';
import { readSection } from './places.ts';

/** pyRevit searches it without being told to, wherever PYREVIT_PATH_OVERRIDE has moved its other files. */
export const defaultExtensionsFolder = (): string => path.join(appDataFolder(), 'pyRevit', 'Extensions');

export const extensionFolders = (): { folders: string[]; problem?: string } => {
  const { values, failure } = readSection(readAgentConfig().file.readFrom, 'core');
  const named = decodePaths(values.get('userextensions') ?? '').map(expandVariables);
  const clone = findClone()?.path;
  const folders = [defaultExtensionsFolder(), ...named, ...(clone ? [path.join(clone, 'extensions')] : [])];
  return { folders: [...new Set(folders.map((folder) => path.resolve(folder)))], problem: failure?.message };
};

/** Where pyRevit reads who may load an extension, beside the extension's own manifest. It fetches no address for that. */
export const registryFiles = (folders: string[]): string[] => {
  const { values } = readSection(readAgentConfig().file.readFrom, 'environment');
  const named = decodePaths(values.get('sources') ?? '').map(expandVariables);
  return [
    ...folders.map((folder) => path.join(folder, 'extensions.json')),
    ...named.filter((source) => !source.includes('://')),
  ];
};

/** `name` is the folder's, such as `Studio.extension`. A config that cannot be read may be disabling it. */
export const isExtensionDisabled = (name: string, isOffByDefault: boolean = false): boolean => {
  const { values, failure } = readSection(readAgentConfig().file.readFrom, name.toLowerCase());
  return failure !== undefined || (decodeBoolean(values.get('disabled') ?? '') ?? isOffByDefault);
};

/** A JSON list, Python's spelling of one, or one bare path. Older releases left backslashes unescaped. */
const decodePaths = (raw: string): string[] => {
  const quoted = [...raw.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single ?? '');
  return (/^[["']/.test(raw) ? quoted : [raw]).filter(Boolean).map((text) => {
    try {
      const parsed = String(JSON.parse(`"${text}"`));
      return /\p{Cc}/u.test(parsed) ? text : parsed;
    } catch {
      return text;
    }
  });
};

const expandVariables = (folder: string): string =>
  folder.replace(/%([^%]+)%/g, (whole, name: string) => process.env[name] ?? whole);
