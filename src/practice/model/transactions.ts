import type { Document, Scope } from './document.ts';
import { RevitError } from './errors.ts';
import type { Difference } from './store.ts';

const NOUNS = { group: 'transaction group', transaction: 'transaction', sub: 'sub-transaction' };

let lastHandle = 0;

export const startScope = (document: Document, kind: Scope['kind'], name: string): Scope => {
  if (document.isNotifying) {
    throw new RevitError('InvalidOperation', 'The document is read-only while DocumentChanged is being raised.');
  }
  if (kind === 'sub' && !document.isModifiable) {
    throw new RevitError('InvalidOperation', 'A sub-transaction can only be active inside an open Transaction.');
  }
  if (kind !== 'sub' && document.isModifiable) {
    const message = `Starting a new ${NOUNS[kind]} is not permitted: another transaction has not been completed yet.`;
    throw new RevitError('InvalidOperation', message);
  }
  const scope = { handle: ++lastHandle, kind, name, journal: new Map() };
  document.scopes.push(scope);
  return scope;
};

/** The scope that a script is about to end, which must be the innermost. */
export const scopeToEnd = (document: Document, handle: number): Scope => {
  const innermost = document.scopes.at(-1);
  if (innermost?.handle === handle) return innermost;
  const isOpen = innermost && document.scopes.some((scope) => scope.handle === handle);
  const message = isOpen ? `A ${NOUNS[innermost.kind]} inside it is still open.` : "Its status is not 'Started'.";
  throw new RevitError('InvalidOperation', `It cannot be committed or rolled back. ${message}`);
};

/** Hands the innermost scope's changes to the one around it. */
export const commitInnermost = (document: Document): void => {
  const outer = document.scopes.at(-2)?.journal;
  for (const [id, before] of document.scopes.at(-1)?.journal ?? []) if (!outer?.has(id)) outer?.set(id, before);
  document.scopes.pop();
};

/** Rolls back the scope and all inside it, and returns what that did to the document. */
export const rollBack = (document: Document, scope: Scope): Difference => {
  const depth = document.scopes.indexOf(scope);
  if (depth < 0) return { added: [], modified: [], deleted: [] };
  while (document.scopes.length > depth + 1) commitInnermost(document);
  const { added, modified, deleted } = document.elements.compare(scope.journal);
  document.elements.restore(scope.journal);
  document.scopes.pop();
  return { added: deleted, modified, deleted: added };
};
