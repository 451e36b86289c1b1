import * as z from 'zod';
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';

/** An unsaved document has an empty path. Only later hosts have keys, which hold for one Revit process. */
export const documentSchema = z.object({
  title: z.string(),
  path: z.string().catch(''),
  key: z.string().optional().catch(undefined),
});

export type DocumentRef = z.infer<typeof documentSchema>;

/** A document that a reply named, or a title, path or key that somebody typed. */
export type DocumentChoice = DocumentRef | string;

export type OpenDocuments = { active?: DocumentRef; open: DocumentRef[] };

const contextSchema = z.object({
  document: documentSchema.optional().catch(undefined),
  open_documents: z.array(documentSchema.extend({ linked: z.boolean().catch(false) })).catch([]),
});

/** The documents in a `get_context` answer, the active one first. Links cannot be worked on, so they are left out. */
export const documentsIn = (context: JsonObject): OpenDocuments => {
  const { document, open_documents } = contextSchema.parse(context);
  const listed = open_documents.flatMap(({ linked, ...open }) => (linked ? [] : open));
  // Only one is dropped: an unsaved twin looks just like the active document.
  const activeAt = listed.findIndex((open) => document && isSameDocument(open, document));
  const others = listed.filter((_, index) => index !== activeAt);
  return { active: document, open: document ? [document, ...others] : others };
};

/** The documents that a change opened, and that the host keeps open for the agent. */
export const documentsOpenedIn = (answer: JsonObject): DocumentRef[] =>
  z
    .array(documentSchema)
    .catch([])
    .parse(answer.opened_documents)
    .filter(({ key }) => key);

/** The document that an answer of any method names, if it names one. */
export const documentNamedIn = (answer: JsonObject): DocumentRef | undefined =>
  typeof answer.document === 'string'
    ? answer.document_key == null
      ? undefined
      : documentSchema.parse({ title: answer.document, path: answer.document_path, key: answer.document_key })
    : documentSchema.safeParse(answer.document).data;

export const isSameDocument = (a: DocumentChoice, b: DocumentChoice): boolean => {
  if (typeof a === 'string') return typeof b === 'string' ? fold(a) === fold(b) : isCalled(b, a);
  if (typeof b === 'string') return isCalled(a, b);
  return a.key && b.key ? a.key === b.key : isSameFile(a, b);
};

/** Whatever their keys, which change when a model is opened again. */
export const isSameFile = (a: DocumentRef, b: DocumentRef): boolean => {
  if (isRedacted(a.path) || isRedacted(b.path)) return fold(fileNameOf(a.path)) === fold(fileNameOf(b.path));
  return a.path || b.path ? fold(a.path) === fold(b.path) : a.title === b.title;
};

/** Whether two requests may mean one model. Errs towards yes where a name has not been matched to a document yet. */
export const maybeSameDocument = (a: DocumentChoice, b: DocumentChoice, open: DocumentRef[]): boolean => {
  const identify = (choice: DocumentChoice): DocumentChoice =>
    (typeof choice === 'string' && open.find((document) => isCalled(document, choice))) || choice;
  const [first, second] = [identify(a), identify(b)];
  if (typeof first === 'object' && typeof second === 'object') {
    const isOpen = ({ key }: DocumentRef): boolean => open.some((document) => key && document.key === key);
    const areTwins = !first.path && first.key !== second.key && isOpen(first) && isOpen(second);
    return isSameFile(first, second) && !areTwins;
  }
  const [one, other] = [nameOf(first), nameOf(second)];
  if (isSameDocument(first, second) || looksLikeKey(one) !== looksLikeKey(other)) return true;
  return !(looksLikePath(one) && looksLikePath(other)) && stemOf(one) === stemOf(other);
};

export const looksLikeKey = (name: string): boolean => /^doc-\d+$/i.test(name.trim());

export const looksLikePath = (name: string): boolean => /[\\/]/.test(name) && !isRedacted(name);

/** The one of `documents` that `wanted` means, if any. Several are refused. */
export const pickDocument = (wanted: DocumentChoice, documents: DocumentRef[]): DocumentRef | undefined => {
  const matches = documents.filter((document) => isSameDocument(wanted, document));
  if (matches.length <= 1) return matches[0];
  const canBeNamed = matches.some(({ key, path }) => key || path);
  const advice = canBeNamed ? 'Name one by its path or key' : 'Ask the user to save or close one of them';
  const message = `"${titleOf(wanted)}" could mean ${listDocuments(matches)}, so nothing ran. ${advice}.`;
  throw new Failure('ambiguous_document', message, { outcome: 'not_sent' });
};

/** Finds `wanted` among the open documents. A host without keys can work on the active one only. */
export const resolveDocument = (
  wanted: DocumentChoice,
  { active, open }: OpenDocuments,
  { mustBeActive = false }: { mustBeActive?: boolean } = {},
): DocumentRef => {
  const match = pickDocument(wanted, open);
  if (match && (match === active || (match.key && !mustBeActive))) return match;
  const isReopened = !match && typeof wanted === 'object' && open.some((document) => isSameFile(wanted, document));
  const now = active ? `the active document is ${describeDocument(active)}` : 'no document is active';
  const cause = isReopened
    ? 'that was closed and opened again, so nothing ran. Call get_context, and check what you know of it'
    : `${now}, so nothing ran. Ask the user which model they mean, then name it by its path`;
  throw new Failure('document_changed', `This was meant for ${describeDocument(wanted)}, but ${cause}.`, {
    outcome: 'not_sent',
  });
};

export const noDocument = (): Failure =>
  new Failure('no_active_document', 'No document is active, so there is nothing to change. Open a model in Revit.', {
    outcome: 'not_sent',
  });

export const titleOf = (document: DocumentChoice): string => (typeof document === 'string' ? document : document.title);

/** With its path, since titles repeat. */
export const describeDocument = (document: DocumentChoice): string =>
  typeof document === 'string' ? `"${document}"` : `"${document.title}" (${document.path || 'never saved'})`;

export const listDocuments = (documents: DocumentRef[]): string =>
  documents.map((document) => describeDocument(document) + (document.key ? ` as ${document.key}` : '')).join(' or ');

const nameOf = (choice: DocumentChoice): string => (typeof choice === 'string' ? choice : choice.path || choice.title);

const isCalled = (document: DocumentRef, name: string): boolean => {
  const names = [document.key ?? '', document.title, document.path, fileNameOf(document.path)];
  return names.some((known) => known !== '' && fold(known) === fold(isRedacted(name) ? fileNameOf(name) : name));
};

const fileNameOf = (path: string): string => path.split(/[\\/]/).at(-1) ?? '';

/** Under an office policy the agent is shown, and so sends back, only the file's name. */
const isRedacted = (path: string): boolean => path.startsWith('<redacted>/');

const stemOf = (name: string): string => fold(name).replace(/^.*\\|\.[a-z]{3}$/g, '');

/** Windows paths ignore case and take either slash. */
const fold = (name: string): string => name.trim().normalize().toLowerCase().replaceAll('/', '\\');
