import path from 'node:path';
import { readText } from '../platform/decode.ts';
import { appDataFolder, homePath, pyrevitUserFolder } from '../platform/paths.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../platform/shells.ts';
import { addinYears, attachedClone, isClone } from './attachments.ts';
import { decodeMap } from './ini-values.ts';
import { configIn, machineFolder, placesKey, programFilesFolder, readSection } from './places.ts';
import { cacheByStamps, type Look } from './stamps.ts';

/** What is known of the Revit in question: its instance file's `clone_path`, `revit_version` and so on. */
export type CloneHint = {
  clonePath?: string | null;
  year?: string | number;
  /** The pyRevit user folder of that Revit. */
  configRoot?: string;
  /** It was started by `pyrevit launch`. */
  perLaunch?: boolean;
  /** Its instance file is that of a release from before [agent.admin]. */
  predatesPins?: boolean;
};

export type Clone = {
  /** The folder that holds `pyrevitlib`. */
  path: string;
  source: 'variable' | 'setting' | 'instance' | 'attachment' | 'registered' | 'installer';
};

const cached = cacheByStamps<Clone | undefined>();
const cachedSetting = cacheByStamps<string | undefined>();

/** The pyRevit clone, cached by file stamps. A clone that the user named wrongly is never replaced by another. */
export const findClone = ({ clonePath, year }: CloneHint = {}): Clone | undefined => {
  const named = namedClone();
  return cached([named, clonePath, year, ...placesKey()], (look) => {
    for (const clone of named ? [named] : candidates({ clonePath, year }, look)) {
      if (isClone(clone.path, look)) return clone;
    }
    return undefined;
  });
};

/** The cause and the next step, for when `findClone` found none. */
export const explainNoClone = (): string => {
  const named = namedClone();
  if (!named && isWsl()) return `${WSL_CAUSE} ${WSL_FIX}`;
  if (!named) {
    return 'pyRevit was not found. Install pyRevit 7.0 or later, or name its folder: pyrevit-tui configs tui clone <folder>';
  }
  const step =
    named.source === 'variable' ? 'Correct or unset PYREVIT_TUI_CLONE.' : 'Run: pyrevit-tui configs tui clone --reset';
  return `${named.path} is named as the pyRevit clone, but has no pyrevitlib/pyrevit folder. ${step}`;
};

export const namedClone = (): Clone | undefined => {
  // `set X="C:\a b"` in cmd.exe keeps the quotes.
  const variable = process.env.PYREVIT_TUI_CLONE?.trim().replace(/^"(.*)"$/, '$1');
  if (variable) return { path: path.resolve(variable), source: 'variable' };
  const file = homePath('settings.json');
  const clone = cachedSetting([file], (look) => look(file) && readCloneSetting(file));
  return clone ? { path: path.resolve(clone), source: 'setting' } : undefined;
};

/** Not through `readSettings`: a mistake elsewhere in that file must not keep anyone from tightening the policy. */
const readCloneSetting = (file: string): string | undefined => {
  try {
    const { clone } = JSON.parse(readText(file));
    return typeof clone === 'string' ? clone : undefined;
  } catch {
    return undefined;
  }
};

function* candidates({ clonePath, year }: CloneHint, look: Look): Generator<Clone> {
  if (clonePath) yield { path: clonePath, source: 'instance' };
  for (const each of /^20\d\d$/.test(String(year)) ? [String(year)] : addinYears(look)) {
    const attached = attachedClone(each, look);
    if (attached) yield { path: attached, source: 'attachment' };
  }
  for (const folder of [pyrevitUserFolder(), machineFolder()]) {
    const clones = decodeMap(readSection(configIn(folder, look), 'environment').values.get('clones') ?? '');
    for (const registered of clones.values()) yield { path: registered, source: 'registered' };
  }
  for (const base of [appDataFolder(), programFilesFolder()]) {
    if (base) yield { path: path.join(base, 'pyRevit-Master'), source: 'installer' };
  }
}
