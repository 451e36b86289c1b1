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

/** The documents in a `get_context` answer. Links cannot be worked on, so they are left out. */
export const documentsIn = (context: JsonObject): OpenDocuments => {
  const { document, open_documents } = contextSchema.parse(context);
  const others = open_documents.flatMap(({ linked, ...open }) =>
    linked || (document && isSameDocument(open, document)) ? [] : open,
  );
  return { active: document, open: document ? [document, ...others] : others };
};

/** The document that an answer of any method names, if it names one. */
export const documentNamedIn = (answer: JsonObject): DocumentRef | undefined =>
  typeof answer.document === 'string'
    ? answer.document_key == null
      ? undefined
      : documentSchema.parse({ title: answer.document, path: answer.document_path, key: answer.document_key })
    : documentSchema.safeParse(answer.document).data;

const isSameDocument = (a: DocumentChoice, b: DocumentChoice): boolean => {
  if (typeof a === 'string') return typeof b === 'string' ? fold(a) === fold(b) : isCalled(b, a);
  if (typeof b === 'string') return isCalled(a, b);
  if (a.key && b.key) return a.key === b.key;
  if (isRedacted(a.path) || isRedacted(b.path)) return fold(fileNameOf(a.path)) === fold(fileNameOf(b.path));
  return a.path || b.path ? fold(a.path) === fold(b.path) : a.title === b.title;
};

/** For two names that Revit has not been asked about yet. Errs towards yes: a key says nothing of its title. */
export const maybeSameDocument = (a: DocumentChoice, b: DocumentChoice, known: DocumentRef[]): boolean => {
  const [first = a, second = b] = [a, b].map((choice) => known.find((document) => isSameDocument(choice, document)));
  const isOpaque = (choice: DocumentChoice): boolean => typeof choice === 'string' && looksLikeKey(choice);
  if (isSameDocument(first, second)) return true;
  if (typeof first !== 'string' || typeof second !== 'string') return false;
  return isOpaque(first) !== isOpaque(second) || stemOf(first) === stemOf(second);
};

export const looksLikeKey = (name: string): boolean => /^doc-\d+$/i.test(name.trim());

/** Finds `wanted` among the open documents. A host without keys can work on the active one only. */
export const resolveDocument = (wanted: DocumentChoice, { active, open }: OpenDocuments): DocumentRef => {
  const [match, ...others] = open.filter((document) => isSameDocument(wanted, document));
  if (match && others.length > 0) {
    const paths = [match, ...others].map((document) => document.key ?? document.path).join(', ');
    throw new Failure(
      'ambiguous_document',
      `Several open documents are called "${titleOf(wanted)}". Name one: ${paths}.`,
      {
        outcome: 'not_sent',
      },
    );
  }
  if (match && (match.key || match === active)) return match;
  const state = active ? `the active document is "${active.title}"` : 'no document is active';
  throw new Failure(
    'document_changed',
    `This was meant for "${titleOf(wanted)}", but ${state}, so nothing ran. Ask the user which model they mean, then name it as the document.`,
    { outcome: 'not_sent' },
  );
};

export const titleOf = (document: DocumentChoice): string => (typeof document === 'string' ? document : document.title);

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
