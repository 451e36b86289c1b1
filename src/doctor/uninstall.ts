// Takes out of this account what we put into it. The program's own files are the installer's to remove.
import { existsSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import type { Change } from '../clients/plan.ts';
import { planRemoval } from '../clients/removal.ts';
import { practicePids } from '../pipe/practice-mailbox.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { listFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { isAlive } from '../platform/processes.ts';
import { namesIn, removeEntry, STORES, type Store } from '../platform/stores.ts';
import { readLine } from '../platform/turns.ts';
import { queueAt } from '../requests/queue.ts';
import { listTools } from '../saved-tools/catalog.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import { decodeSetting } from '../settings/agent-settings.ts';
import { switchHostOff } from '../settings/change-agent-config.ts';
import { readSection } from '../settings/places.ts';
import { readSetupRecord } from '../settings/setup-record.ts';
import { type Button, deleteButton, hasOwnWork, listButtons } from '../workflows/buttons/store.ts';
import { refuseSystem } from './account.ts';

export type UninstallPlan = {
  clients: Change[];
  /** The config files in which we switched pyRevit's host on, and it still is. */
  switchOff: string[];
  /** Somebody else switched it on. */
  hostStaysOn: boolean;
  savedTools: string[];
  buttons: Button[];
  /** Buttons that were changed by hand are the user's own work, and stay even with `purge`. */
  editedButtons: Button[];
  purge: boolean;
};

/** Writes nothing. */
export const planUninstall = (purge: boolean): UninstallPlan => {
  refuseSystem('uninstall');
  const isOn = (file: string): boolean =>
    decodeSetting('enabled', readSection(file, 'agent').values.get('enabled') ?? '') === true;
  const switchOff = readSetupRecord().switched_on.filter(isOn);
  const buttons = listButtons();
  return {
    clients: planRemoval(),
    switchOff,
    hostStaysOn: switchOff.length === 0 && readAgentConfig().enabled,
    savedTools: listTools().tools.map(({ name }) => name),
    buttons: buttons.filter((button) => !hasOwnWork(button)),
    editedButtons: buttons.filter(hasOwnWork),
    purge,
  };
};

/** A request under way would lose its journal, and a console or practice host would write its files anew. */
export const refuseIfInUse = (): void => {
  const [request] = namesIn(STORES.queues).flatMap((tag) => queueAt({ tag }));
  const cause =
    (request && `Request ${request} is under way. Let it end`) ||
    (namesIn(STORES.consoles).some(isAlive) && 'A console is open. Close it') ||
    (practicePids().length > 0 && 'The practice host is running. Stop it');
  if (cause) throw new Failure('busy', `Nothing was changed. ${cause}, then try again.`, { outcome: 'not_sent' });
};

/**
 * Call it once the clients are done. Gives what failed. With `isRetried`, or after a failure here, the few files stay
 * that a second try needs: receipts, the launcher, and the note of what we switched on.
 */
export const removeOurFiles = async (plan: UninstallPlan, isRetried: boolean): Promise<Failure[]> => {
  const failures: Failure[] = [];
  const attempt = async (work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      failures.push(asFailure(error));
    }
  };
  if (plan.switchOff.length > 0) await attempt(() => switchHostOff(plan.switchOff));
  if (plan.purge) for (const button of plan.buttons) await attempt(() => deleteButton(button));

  const needed: Store[] =
    isRetried || failures.length > 0 ? [STORES.clientReceipts, STORES.launcher, STORES.setup] : [];
  const stores: Store[] = Object.values(STORES);
  for (const store of stores.filter((each) => !needed.includes(each) && (plan.purge || !each.isUsersWork))) {
    for (const name of namesIn(store)) await attempt(() => removeEntry(store, name));
  }
  // Reading a lock's line clears it of the tickets of dead processes.
  for (const name of listFolder(homePath('locks')))
    if (readLine(homePath('locks', name)).length === 0) removeIfEmpty(`locks/${name}`);
  for (const { folder } of stores) removeIfEmpty(folder);
  return failures;
};

/** The names that are still in our folder. */
export const leftInHome = (): string[] => listFolder(homePath()).sort();

const removeIfEmpty = (folder: string): void => {
  try {
    if (existsSync(homePath(folder))) rmdirSync(homePath(folder));
  } catch {
    // It holds something that stays, and `leftInHome` tells of that.
    return;
  }
  if (folder !== '.') removeIfEmpty(path.posix.dirname(folder));
};
