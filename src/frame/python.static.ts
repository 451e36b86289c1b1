// Evaluated by the build, so that an upgrade under a running server cannot change the Python that it sends.
import { readdirSync, readFileSync } from 'node:fs';
import { sha256 } from '../platform/digest.ts';
import { packagePath } from '../platform/paths.ts';

const source = packagePath('src', 'frame', 'python');

export const files: Record<string, string> = Object.fromEntries(
  readdirSync(source)
    .filter((name) => name.endsWith('.py'))
    .sort()
    .map((name) => [name, readFileSync(packagePath('src', 'frame', 'python', name), 'utf8')]),
);

/** Revit's engine keeps a module until Revit exits, so the name changes with the content. */
export const packageName: string = `pyrevit_tui_${sha256(JSON.stringify(files)).slice(0, 12)}`;
