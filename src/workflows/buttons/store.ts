// Saved buttons are bundles in an extension of ours. A receipt in each holds the hashes of the files that we wrote.

import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { retryWhileHeld, writeAtomic } from '../../platform/atomic.ts';
import { sha256 } from '../../platform/digest.ts';
import { Failure } from '../../platform/errors.ts';
import { ifPresent, listFolder, readIfPresent } from '../../platform/files.ts';
import { type JsonObject, parseJson, stringifyJson } from '../../platform/json.ts';
import { STORES, storePath } from '../../platform/stores.ts';
import { withLock } from '../../platform/turns.ts';
import type { Caller } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import { defaultExtensionsFolder } from '../../settings/extension-folders.ts';

export type Receipt = z.infer<typeof receiptSchema>;

/** `edited`: somebody has changed one of the files that we wrote. */
export type Button = Omit<Receipt, 'version' | 'inputs' | 'files'> & { folder: string; edited: boolean };

export const EXTENSION = 'PyRevitTui';
export const APPROVED_SCRIPT = 'approved.py';

const RECEIPT = 'pyrevit-tui.json';

export const buttonFolder = (name: string): string => path.join(panelFolder(), `${name}.pushbutton`);

export const listButtons = (): Button[] =>
  listFolder(panelFolder())
    .sort()
    .flatMap((entry) => readButton(path.join(panelFolder(), entry)) ?? []);

/** For a saved button, the script itself rather than the launcher that a click goes through. */
export const approvedScriptOf = (folder: string): string | undefined => {
  const launcher = readReceipt(folder)?.files['script.py'];
  return launcher && launcher === hashOf(folder, 'script.py') ? path.join(folder, APPROVED_SCRIPT) : undefined;
};

/** The button of ours that saving under this name would replace. Anything else in the way is refused. */
export const replaceableButton = (name: string): Button | undefined => {
  // pyRevit makes a class name of each button's letters and digits, and two may not be equal.
  const fold = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const entry = listFolder(panelFolder()).find((other) => fold(path.parse(other).name) === fold(name));
  if (!entry) return undefined;
  const folder = path.join(panelFolder(), entry);
  const button = readButton(folder);
  if (button && !button.edited && folder === buttonFolder(name)) return button;
  const cause = button?.edited ? 'has been edited by hand' : button ? 'has almost that name' : 'was not made here';
  throw new Failure('name_taken', `Nothing was saved: ${folder} ${cause}. Choose another name.`);
};

/** Call it while holding the lock `buttons`. A new bundle appears whole or not at all. */
export const writeButton = (facts: Omit<Receipt, 'version' | 'files'>, files: Record<string, string>): void => {
  const folder = buttonFolder(facts.name);
  const isNew = !existsSync(folder);
  const hashes = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, sha256(text)]));
  const all = { ...files, [RECEIPT]: stringifyJson({ version: 1, ...facts, files: hashes }, 2) };
  // Beside the extension, with an ending that pyRevit does not load.
  const target = isNew ? path.join(defaultExtensionsFolder(), `.${EXTENSION}.${process.pid}.partial`) : folder;
  mkdirSync(target, { recursive: true });
  try {
    refuseRedirected(target);
    for (const [name, text] of Object.entries(all)) writeAtomic(path.join(target, name), text);
    mkdirSync(panelFolder(), { recursive: true });
    if (isNew) retryWhileHeld(() => renameSync(target, folder));
  } finally {
    if (isNew) rmSync(target, { recursive: true, force: true });
  }
};

/** Call it while holding the lock `buttons`. */
export const replaceLauncher = ({ folder }: Button, script: string, launcher: number): void => {
  const receipt = readReceipt(folder);
  if (!receipt) return;
  const files = { ...receipt.files, 'script.py': sha256(script) };
  writeAtomic(path.join(folder, 'script.py'), script);
  writeAtomic(path.join(folder, RECEIPT), stringifyJson({ ...receipt, launcher, files }, 2));
};

/** A bundle that holds any of the user's own work is moved to our home folder, not deleted. */
export const removeButton = async (caller: Caller, name: string): Promise<{ name: string; summary: string }> => {
  const button = listButtons().find((saved) => saved.name.toLowerCase() === name.trim().toLowerCase());
  if (!button)
    throw new Failure('button_not_found', `No saved button is called "${name}". See: pyrevit-tui commands list`);
  const remove = (): JsonObject => {
    const copy = hasOwnWork(button) && storePath(STORES.removedButtons, `${button.name}-${Date.now()}`);
    if (copy) cpSync(button.folder, copy, { recursive: true });
    deleteButton(button);
    const kept = copy ? ` It had been changed by hand, so a copy is in ${copy}.` : '';
    return { status: 'ok', summary: `${button.name} is removed, and leaves the ribbon when pyRevit reloads.${kept}` };
  };
  const { response } = await perform(caller, {
    ...{ kind: 'store', method: 'remove_command', title: `Remove the button ${button.name}` },
    work: (attempt) =>
      withLock('buttons', () => {
        attempt.commit();
        return remove();
      }),
  });
  return { name: button.name, summary: String(response.summary) };
};

export const hasOwnWork = ({ folder }: Button): boolean => {
  const ours = [RECEIPT, ...Object.keys(readReceipt(folder)?.files ?? {})];
  return readButton(folder)?.edited || listFolder(folder).some((entry) => !ours.includes(entry));
};

/** The last one takes our extension with it. */
export const deleteButton = ({ folder }: Button): void => {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  for (let above = panelFolder(); above !== defaultExtensionsFolder() && listFolder(above).length === 0; ) {
    ifPresent(() => rmdirSync(above));
    above = path.dirname(above);
  }
};

const receiptSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  description: z.string(),
  mode: z.enum(['query', 'modify']),
  engine: z.enum(['ironpython', 'cpython']),
  inputs: z.record(z.string(), z.unknown()),
  created: z.string(),
  author: z.string(),
  launcher: z.number().default(1),
  files: z.record(z.string(), z.string()),
});

const panelFolder = (): string =>
  path.join(defaultExtensionsFolder(), `${EXTENSION}.extension`, 'Agent Buttons.tab', 'Saved.panel');

const readReceipt = (folder: string): Receipt | undefined => {
  try {
    return receiptSchema.parse(parseJson(readIfPresent(path.join(folder, RECEIPT)) ?? ''));
  } catch {
    return undefined;
  }
};

/** A copy that the user made under another name is the user's. */
const readButton = (folder: string): Button | undefined => {
  const receipt = readReceipt(folder);
  if (!receipt || buttonFolder(receipt.name) !== folder) return undefined;
  const { version: _version, inputs: _inputs, files, ...facts } = receipt;
  return { ...facts, folder, edited: Object.entries(files).some(([name, digest]) => hashOf(folder, name) !== digest) };
};

const hashOf = (folder: string, name: string): string | undefined =>
  ifPresent(() => sha256(readFileSync(path.join(folder, name))));

/** Windows gives a packaged app, and the servers that it starts, a private copy of what they create in AppData. */
const refuseRedirected = (folder: string): void => {
  if (!/[\\/]Packages[\\/][^\\/]+[\\/]LocalCache[\\/]/i.test(realpathSync.native(folder))) return;
  throw new Failure(
    'folder_redirected',
    'Nothing was saved: Windows hides from Revit the files that this app writes to AppData. Ask the user to save it from a terminal: pyrevit-tui commands save <name> --run=<request id>',
  );
};
