import { existsSync } from 'node:fs';
import { asFailure, Failure } from '../platform/errors.ts';
import { applyEdit } from './apply.ts';
import { type Config, readConfig } from './config.ts';
import { diffOf, noticesOf, showEntry } from './describe.ts';
import { changesFile, type Edit, installEdit, uninstallEdit } from './edit.ts';
import { CLIENT_IDS, type ClientId } from './names.ts';
import { findOverrides } from './overrides/find.ts';
import { describeOverride } from './overrides/override.ts';
import type { Place } from './places.ts';
import { CLIENTS, type Client, isInstalled, placesOf } from './table.ts';

/** What installing or uninstalling does to one file. */
export type Change = {
  client: ClientId;
  title: string;
  scope: 'user' | 'project';
  file?: string;
  /** `none`: already as wanted. `keep`: another install's entry, spared by `owned`. `fail`: see `error`. */
  action: Edit['action'] | 'fail';
  /** Of our entry alone, without the values of the user's own fields. */
  diff: string;
  /** The entry to paste under `key` by hand. */
  entry?: string;
  key: string;
  /** The file has comments, so applying fails with `has_comments` unless forced. */
  needs_force: boolean;
  notices: string[];
  error?: Failure;
  backup?: string;
  /** Never throws: gives what was really done, which is `fail` when nothing could be. */
  apply: (options?: { force?: boolean }) => Promise<Change>;
};

/** `project` is the folder of a project; without it the scope is the user's. */
export const planInstall = (clients: ClientId[], options: { project?: string; revit?: string } = {}): Change[] => {
  const { project } = options;
  const revit = options.revit?.trim().toLowerCase();
  if (revit !== undefined && !/^(?:\d{1,10}|practice|)$/.test(revit))
    throw new Failure('invalid_params', '--revit must be a year such as 2025, a process id, or "practice".');
  return plan(clients, project, installFiles, (client, config) => installEdit(client, config, revit));
};

export const planUninstall = (clients: ClientId[], options: { project?: string; owned?: boolean } = {}): Change[] =>
  plan(clients, options.project, uninstallFiles, (client, config) =>
    uninstallEdit(client, config, options.owned ?? false),
  );

/** The clients that this account has run or has on its PATH. */
export const installedClients = (): ClientId[] => CLIENT_IDS.filter((id) => isInstalled(CLIENTS[id]));

type Subject = Pick<Change, 'client' | 'title' | 'scope' | 'key' | 'file'>;

const plan = (
  ids: ClientId[],
  project: string | undefined,
  chooseFiles: (client: Client, places: Place[]) => string[],
  makeEdit: (client: Client, config: Config) => Edit,
): Change[] =>
  [...new Set(ids)].flatMap((id) => {
    const client = CLIENTS[id];
    const scope = project === undefined ? 'user' : 'project';
    const subject: Subject = { client: id, title: client.title, scope, key: client.key };
    try {
      return chooseFiles(client, placesOf(client, project)).map((file) =>
        planFile({ ...subject, file }, project, () => makeEdit(client, readConfig(client, file))),
      );
    } catch (error) {
      return [failed(subject, error)];
    }
  });

const planFile = (subject: Subject, project: string | undefined, replan: () => Edit): Change => {
  const client = CLIENTS[subject.client];
  const describe = (edit: Edit): Change => ({
    ...subject,
    action: edit.action,
    diff: diffOf(client, edit),
    entry: showEntry(client, edit.config.file, edit.entry).trimEnd() || undefined,
    needs_force: changesFile(edit) && edit.config.commentLine !== undefined,
    notices: [...noticesOf(client, subject.scope, edit), ...overrideNotices(subject, project, edit)],
    apply: async ({ force = false } = {}): Promise<Change> => {
      try {
        const done = await applyEdit({ ...subject, force, planned: edit, replan });
        return { ...describe(done.edit), backup: done.backup };
      } catch (error) {
        return { ...describe(edit), action: 'fail', notices: [], error: asFailure(error) };
      }
    },
  });
  try {
    return describe(replan());
  } catch (error) {
    return failed(subject, error);
  }
};

const overrideNotices = (subject: Subject, project: string | undefined, { action, config, entry }: Edit): string[] =>
  entry && action !== 'keep'
    ? findOverrides(subject.client, {
        entry,
        file: config.file,
        scope: subject.scope,
        folder: project ?? process.cwd(),
      }).map((found) => `${describeOverride(subject.title, found)} ${found.fix}`)
    : [];

const failed = (subject: Subject, error: unknown): Change => ({
  ...subject,
  action: 'fail',
  diff: '',
  needs_force: false,
  notices: [],
  error: asFailure(error),
  apply: async (): Promise<Change> => failed(subject, error),
});

/** The targets, and any other file that already holds an entry, which would otherwise go stale. */
const installFiles = (client: Client, places: Place[]): string[] => {
  const holding = places.filter(({ file, isTarget }) => (client.merges || !isTarget) && hasEntry(client, file));
  const targets = client.merges && holding.length > 0 ? [] : places.filter(({ isTarget }) => isTarget);
  return [...targets, ...holding].map(({ file }) => file);
};

const uninstallFiles = (_: Client, places: Place[]): string[] => {
  const files = places.map(({ file }) => file);
  return files.some(existsSync) ? files.filter(existsSync) : files.slice(0, 1);
};

const hasEntry = (client: Client, file: string): boolean => {
  try {
    return readConfig(client, file).entry !== undefined;
  } catch {
    return false;
  }
};
