import { Failure } from '../platform/errors.ts';
import { nearestNames } from '../platform/nearest.ts';
import { safeLine } from '../platform/text.ts';
import { entryNames, readActive, readKey, readPointer, readRevision, type SavedTool } from './store-files.ts';

export type Catalog = { tools: SavedTool[]; invalid: { name: string; reason: string }[] };

export const HOW_TO_SAVE =
  'Ask an agent to save a script that worked, save a run from the console, or use: pyrevit-tui tools save';

/** Needs no lock, and reads only each tool's active revision. */
export const listTools = (): Catalog => {
  const catalog: Catalog = { tools: [], invalid: [] };
  const names = entryNames();
  const key = readKey();
  for (const name of names) {
    const tool = readActive(name, key) ?? findTool(name);
    if (tool === 'damaged') catalog.invalid.push({ name, reason: 'not approved' });
    else if (tool) catalog.tools.push(tool);
  }
  return catalog;
};

/** Only a name from the folder's listing ever becomes a path. */
export const findTool = (name: string): SavedTool | 'damaged' | undefined => {
  // A save or delete in another process can pass between two reads, and look like damage.
  for (let attempt = 0; attempt < 4; attempt++) {
    if (!entryNames().includes(name)) return undefined;
    const tool = readActive(name, readKey());
    if (tool) return tool;
  }
  return 'damaged';
};

/** The active revision, verified. With `revision`, it must still be that one. */
export const getTool = (name: string, revision?: string): SavedTool => {
  const tool = findTool(name);
  if (!tool) throw toolNotFound(name);
  if (tool === 'damaged') {
    const cause = 'Its files were changed, or come from another store';
    throw new Failure(
      'revision_not_approved',
      `${name}: revision not approved. ${cause}. Save it again, or delete it.`,
    );
  }
  if (revision && tool.revision !== revision) throw toolChanged(name);
  return tool;
};

/** The active revision, then the earlier ones that still verify, newest first. */
export const listRevisions = (name: string): SavedTool[] => {
  const active = getTool(name);
  const key = readKey();
  const earlier = readPointer(name, key)?.earlier ?? [];
  return [active, ...earlier.flatMap((revision) => readRevision(name, revision, key)?.tool ?? [])];
};

/** The one whose hash starts with `wanted`, or the active one. */
export const findRevision = (revisions: SavedTool[], wanted: string = ''): SavedTool => {
  const start = wanted.trim().toLowerCase();
  const [match, ...others] = revisions.filter(({ revision }) => revision.startsWith(start));
  if (match && (!start || others.length === 0)) return match;
  const kept = revisions.map(({ revision }) => shortRevision(revision)).join(', ');
  throw new Failure('invalid_params', `"${wanted}" does not name one revision. These are kept: ${kept}`);
};

export const withoutSource = ({ code: _, ...rest }: SavedTool): Omit<SavedTool, 'code'> => rest;

export const shortRevision = (revision: string): string => revision.slice(0, 12);

export const toolNotFound = (name: string): Failure => {
  const [nearest] = nearestNames(name, entryNames());
  const advice = nearest ? `Did you mean ${nearest}?` : 'List the saved tools to see their names.';
  return new Failure('tool_not_found', `No saved tool is called "${safeLine(name.slice(0, 80))}". ${advice}`);
};

export const toolChanged = (name: string): Failure =>
  new Failure('tool_changed', `${name} changed since it was shown. Nothing was done: review it again.`);
