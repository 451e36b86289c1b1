import { appendFileSync } from 'node:fs';
import { changesFile } from '../clients/edit.ts';
import { CLIENT_IDS, type ClientId } from '../clients/names.ts';
import { type Change, installedClients, planInstall, planUninstall } from '../clients/plan.ts';
import { clientsNamed } from '../clients/table.ts';
import { Failure } from '../platform/errors.ts';
import { safeText } from '../platform/text.ts';
import type { EditOptions } from './clients.ts';
import { confirm } from './input.ts';
import { print, printFailure, printJson, tell } from './output.ts';

type Options = EditOptions & { all?: true };

export const install = async (names: string[], options: Options & { revit?: string }): Promise<void> => {
  const clients = choose(names, options, installedClients);
  if (clients.length === 0)
    throw new Failure('no_clients', `No client is installed for this account. Name one: ${CLIENT_IDS.join(', ')}.`);
  const done = await carryOut(planInstall(clients, { project: folder(options), revit: options.revit }), options);
  if (options.json) printJson(done);
  else if (!options.dryRun && done.some(changesFile))
    tell('Restart the client to load the server. "pyrevit-tui doctor" checks the way to Revit.');
};

export const uninstall = async (names: string[], options: Options & { owned?: true }): Promise<void> => {
  const clients = choose(names, options, () => [...CLIENT_IDS]);
  const done = await carryOut(planUninstall(clients, { project: folder(options), owned: options.owned }), options);
  if (options.json) printJson(done);
};

/** Applies and reports each change, and sets the exit code. It asks about comments only when `force` is not given. */
export const carryOut = async (plan: Change[], options: Options): Promise<Change[]> => {
  const log = (line: string): void => {
    if (options.log) appendFileSync(options.log, line && `${new Date().toISOString()} ${safeText(line)}\n`);
  };
  // A log that cannot be written should fail before anything has changed.
  log('');
  const done: Change[] = [];
  for (const planned of plan) {
    const change = options.dryRun ? planned : await planned.apply({ force: await mayForce(planned, options) });
    done.push(change);
    if (!options.json) present(change, options);
    if (change.error) printFailure(change.error);
    log(change.error?.message ?? summary(change, options));
  }
  if (!options.json) for (const notice of new Set(done.flatMap((change) => change.notices))) tell(`Note: ${notice}`);
  return done;
};

const folder = (options: Options): string | undefined => options.project && process.cwd();

const choose = (names: string[], { all, project }: Options, every: () => ClientId[]): ClientId[] => {
  if (all && project)
    throw new Failure('invalid_params', '--all never touches project files. Name the clients with --project.');
  if (all ? names.length > 0 : names.length === 0)
    throw new Failure('invalid_params', `Give either --all or some of: ${CLIENT_IDS.join(', ')}.`);
  return all ? every() : clientsNamed(names);
};

const mayForce = async ({ needs_force, file, diff }: Change, { force, json }: Options): Promise<boolean> =>
  force ??
  (needs_force && !json && (await confirm(`${diff}\n${file} has comments. Make this change, keeping every comment?`)));

const present = (change: Change, options: Options): void => {
  const { title, file, key, entry, diff } = change;
  if (!change.error) print(summary(change, options));
  else if (entry) print(`${title}: put this under "${key}" in ${file}\n${entry}`);
  else if (diff) print(`${title}: take this out of "${key}" in ${file}\n${diff}`);
  if (options.dryRun && diff) print(diff);
  if (options.dryRun && change.needs_force && !options.force) tell(`${file} has comments, so this needs --force.`);
  if (change.backup) tell(`Backup: ${change.backup}`);
};

const summary = ({ title, action, entry, file }: Change, { dryRun }: Options): string => {
  const words = {
    add: dryRun ? 'would register in' : 'registered in',
    update: dryRun ? 'would update the entry in' : 'updated the entry in',
    remove: dryRun ? 'would remove the entry from' : 'removed the entry from',
    none: entry ? 'already registered in' : 'no entry in',
    keep: "kept another install's entry in",
    fail: 'could not change',
  };
  return `${title}: ${words[action]} ${file}`;
};
