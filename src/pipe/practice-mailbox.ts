// What a person does in Revit's window, such as Undo, reaches the practice host through files: never over the pipe,
// which is the agents'. Whoever deletes an order owns it, so one that its sender gave up on is never carried out.
import { randomBytes } from 'node:crypto';
import { rmSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { writeAtomic } from '../platform/atomic.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import {
  listFolder,
  makePrivateFolder,
  readIfPresent,
  removeFile,
  waitInFolder,
  watchFolder,
} from '../platform/files.ts';
import { practiceAgentFolder } from '../platform/paths.ts';
import { isAlive, ownTag, processTag } from '../platform/processes.ts';
import { validate } from '../platform/validate.ts';

const orderSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('list') }),
  z.object({ action: z.literal('undo'), run_id: z.string().optional() }),
  z.object({ action: z.literal('activate'), document: z.string() }),
]);

const undoEntrySchema = z.object({ name: z.string(), run_id: z.string(), document: z.string() });
const documentSchema = z.object({ key: z.string(), title: z.string(), path: z.string() });

type Order = z.infer<typeof orderSchema>;

/** A kept run. `name` is `Agent: <title>`, as in Revit's undo list. */
export type PracticeUndoEntry = z.infer<typeof undoEntrySchema>;

const VERSION = 1;
const PICK_UP_MS = 10_000;

/** The pids of the practice hosts that are running. */
export const practicePids = (): number[] =>
  listFolder(mailboxes())
    .filter(isAlive)
    .map((tag) => Number.parseInt(tag, 10));

/** What can be undone, newest first. */
export const listPracticeUndo = (pid: number): Promise<PracticeUndoEntry[]> =>
  send(pid, { action: 'list' }, z.array(undoEntrySchema));

/** Undoes the newest kept run. With `runId`, fails with `not_last_change` unless it is that one. */
export const undoOnPractice = (pid: number, runId?: string): Promise<PracticeUndoEntry> =>
  send(pid, { action: 'undo', run_id: runId }, undoEntrySchema);

/** Switches to another open document, named by key, title or path. */
export const activateOnPractice = (pid: number, document: string): Promise<z.infer<typeof documentSchema>> =>
  send(pid, { action: 'activate', document }, documentSchema);

/** The host's side. */
export const servePracticeMailbox = (carryOut: (order: Order) => Promise<unknown>): void => {
  const folder = mailboxes(ownTag());
  const discard = (tag: string): void => rmSync(mailboxes(tag), { recursive: true, force: true });
  for (const tag of listFolder(mailboxes())) if (!isAlive(tag)) discard(tag);
  makePrivateFolder(folder);
  process.on('exit', () => discard(ownTag()));
  const answer = async (file: string): Promise<void> => {
    const text = readIfPresent(file);
    if (text === undefined || !claim(file)) return;
    const reply = await Promise.resolve()
      .then(() => carryOut(validate(orderSchema, JSON.parse(text), file)))
      .then(
        (value) => ({ value }),
        (error) => ({ failure: asFailure(error) }),
      );
    write(replyTo(file), reply);
  };
  watchFolder(folder, () => {
    for (const name of listFolder(folder)) if (name.endsWith('.order')) answer(path.join(folder, name)).catch(() => {});
  });
};

const send = async <T>(pid: number, order: Order, schema: z.ZodType<T>): Promise<T> => {
  const tag = processTag(pid);
  const gone = new Failure('no_practice', `No practice host runs as process ${pid}. Start one: pyrevit-tui practice`, {
    outcome: 'not_sent',
  });
  if (!practicePids().includes(pid)) throw gone;
  const file = mailboxes(tag, `${randomBytes(6).toString('hex')}.order`);
  const sentAt = Date.now();
  write(file, order);
  const text = await waitInFolder(mailboxes(tag), () => {
    const reply = readIfPresent(replyTo(file));
    if (reply === undefined && !isAlive(tag)) throw gone;
    if (Date.now() - sentAt < PICK_UP_MS || !claim(file)) return reply;
    throw new Failure('revit_busy', 'The practice host did not respond. Try again.', { outcome: 'not_run' });
  });
  removeFile(replyTo(file));
  const { value, failure } = JSON.parse(text);
  if (failure) throw new Failure(String(failure.error), String(failure.message), { outcome: failure.outcome });
  return validate(schema, value, "The practice host's reply");
};

const mailboxes = (...parts: string[]): string => path.join(practiceAgentFolder(), 'mailboxes', ...parts);

const replyTo = (order: string): string => order.replace(/order$/, 'reply');

const write = (file: string, content: object): void =>
  writeAtomic(file, JSON.stringify({ version: VERSION, ...content }), { fsync: false });

const claim = (file: string): boolean => {
  try {
    unlinkSync(file);
    return true;
  } catch {
    return false;
  }
};
