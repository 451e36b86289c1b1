import { isObject } from './json.mjs';
import { Refusal, revit, since } from './state.mjs';

let opened = 0;

/** A document that stays open keeps its key; one that is opened again gets a new one. */
export const openDocuments = (documents) => {
  revit.documents = documents.map((given) => {
    const { title, ...rest } = typeof given === 'string' ? { title: given } : given;
    const facts = { title, path: `D:\\Jobs\\${title}.rvt`, read_only: false, in_session: true, ...rest };
    const open = revit.documents.find((document) => isSame(document, facts));
    return Object.assign(open ?? { key: `doc-${++opened}` }, facts);
  });
  if (!revit.documents.includes(revit.active)) revit.active = revit.documents[0] ?? null;
};

export const activate = (name) => {
  const find = () => revit.documents.find(({ title, path }) => name === title || name === path) ?? null;
  if (name !== null && !find()) openDocuments([...revit.documents, name]);
  revit.active = find();
};

export const reference = ({ key, title, path }) => ({ ...(since('K') && { key }), title, path });

/** The document that a request works on, by this generation's meaning of `document`. Null when none is open. */
export const targetOf = ({ method, params: { document: named } }) => {
  if (since('K')) return byKey(method, named);
  const { active } = revit;
  if (method === 'run' && since('D') && named && named !== active?.title && named !== active?.path) {
    throw new Refusal('document_changed', `The active document is no longer '${named}'.`);
  }
  if (method === 'show' && active && isObject(named) && !isSame(active, named)) {
    throw new Refusal('stale_link', 'The link belongs to a document that is not active.');
  }
  return active;
};

export const requireDocument = (document) => {
  if (!document) throw new Refusal('no_active_document', 'No document is active in Revit.');
  return document;
};

const byKey = (method, key) => {
  const document = key ? revit.documents.find((open) => open.key === key) : revit.active;
  if (key && !document) throw new Refusal('unknown_document', `No open document has the key '${key}'.`);
  if (document?.in_session === false) {
    throw new Refusal('document_not_in_session', `'${document.title}' is not part of the session.`);
  }
  if (document !== revit.active && ['show', 'capture'].includes(method)) {
    throw new Refusal('wrong_document', `'${document.title}' is not the active document.`);
  }
  return document;
};

const isSame = (one, other) => one.title === other.title && one.path === other.path && one.twin === other.twin;
