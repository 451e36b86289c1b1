// A person's leave to send dry runs to a live workshared model. It holds for one model in one Revit, for a working day.
import * as z from 'zod';
import type { Question } from '../approvals/question.ts';
import { type DocumentRef, documentSchema } from '../pipe/documents.ts';
import type { Host } from '../pipe/instances.ts';
import { sha256 } from '../platform/digest.ts';
import { isAlive } from '../platform/processes.ts';
import { jsonFiles, STORES } from '../platform/stores.ts';
import { trace } from '../platform/trace.ts';
import { redact } from '../settings/redact.ts';
import type { Caller } from './job.ts';

const ALLOWED_MS = 8 * 3_600_000;

const allowanceSchema = z.object({ host: z.string(), title: z.string(), path: z.string(), until: z.number() });
const allowances = jsonFiles(STORES.previews, allowanceSchema);

export type Allowance = z.infer<typeof allowanceSchema>;

export const listAllowances = (): Allowance[] =>
  [...allowances.readAll().values()].filter(({ host, until }) => Date.now() < until && isAlive(host));

export const previewsAllowedIn = ({ tag }: Host): string[] =>
  listAllowances().flatMap(({ host, path }) => (host === tag ? path : []));

/** Only for a caller that holds a person's yes to `previewQuestion`. */
export const allowPreviews = ({ tag }: Host, { title, path }: DocumentRef): void =>
  allowances.write(nameOf(tag, path), { host: tag, title, path, until: Date.now() + ALLOWED_MS });

/** Returns what had been allowed. */
export const forbidPreviews = (): Allowance[] => {
  const ended = listAllowances();
  for (const name of allowances.readAll().keys()) allowances.remove(name);
  return ended;
};

export const previewQuestion = (client: string, { title, path }: DocumentRef): Question => ({
  kind: 'previews',
  title: `Allow previews in the workshared model ${title}`,
  client,
  facts: {
    Model: redact(path),
    Risk: 'A preview that changes an element which you do not own borrows it, and Revit may then keep the change, with no Keep/Discard.',
    Safer: 'Preview on a detached copy.',
    Lasts: '8 hours, or until this Revit exits. To end it: pyrevit-tui agent previews forbid',
  },
});

// A no is not asked again by this process.
const asked = new Set<string>();

/** Puts the question without waiting for it, where this process will stay to hear the answer. Says what to do next. */
export const offerPreviews = ({ client, agent, person }: Caller, host: Host, announced: unknown): string => {
  const document = documentSchema.safeParse(announced).data;
  const byCommand = 'pyrevit-tui agent previews allow';
  if (!document?.path) return '';
  if (!agent && !person) return `A person who accepts that risk can run: ${byCommand}`;
  const name = nameOf(host.tag, document.path);
  const ask = async (): Promise<void> => {
    asked.add(name);
    const { askPerson } = await import('../approvals/ask.ts');
    const { choice } = await askPerson(previewQuestion(client, document));
    if (choice === 'yes') allowPreviews(host, document);
    if (choice !== 'no') asked.delete(name);
  };
  if (!asked.has(name)) ask().catch((error: unknown) => trace('Asking about previews', error));
  return `Only a person can allow previews there: in the console, or with ${byCommand}.`;
};

const nameOf = (tag: string, path: string): string => `${sha256(`${tag} ${path}`).slice(0, 32)}.json`;
