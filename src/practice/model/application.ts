import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import { loadIfc } from '../ifc/load.ts';
import { openShapes } from '../ifc/shapes.ts';
import type { Rehearsal } from '../options.ts';
import { Document } from './document.ts';
import { inventElements } from './invented.ts';
import { Notes } from './notes.ts';
import type { Journal } from './store.ts';
import { type Detach, shareWork } from './worksharing.ts';

export type UndoEntry = { name: string; run_id: string; document: string };

/** How a request names a document: by key, title or path, or by the reference in a link. */
export type DocumentName = string | { key?: string; title?: string | null; path?: string | null };

type Opening = { onProgress?: (fraction: number, step: string) => void; detach?: Detach };

const MAX_UNDO_ENTRIES = 100;

/** What a running Revit would hold: the open documents, the active one and the undo list. */
export class Application {
  readonly documents = new Map<string, Document>();
  active: Document | undefined;
  #undoList: { entry: UndoEntry; document: Document; journal: Journal }[] = [];
  /** Of the run that is under way. */
  readonly notes = new Notes();
  readonly rehearsal: Rehearsal;
  #opened = 0;

  constructor(rehearsal: Rehearsal) {
    this.rehearsal = rehearsal;
  }

  /** Opens the file without a window. A file that is open already is not opened twice. */
  open(file: string, { onProgress, detach }: Opening = {}): Document {
    const known = [...this.documents.values()].find(({ data }) => isSamePath(data.path, file));
    if (known) return known;
    const data = loadIfc(file, onProgress);
    const document = new Document(
      `doc-${++this.#opened}`,
      data,
      openShapes(data),
      inventElements(data.elements),
      this.notes,
    );
    if (this.rehearsal.workshared) shareWork(document, detach);
    this.documents.set(document.key, document);
    return document;
  }

  close(document: Document): void {
    this.documents.delete(document.key);
    document.shapes.close();
  }

  /** The open document of that name, or the active one when there is no name. */
  find(name: DocumentName | undefined): Document {
    const named =
      name === undefined ? [this.active] : [...this.documents.values()].filter((open) => isNamed(open, name));
    const found = named.length > 1 ? named.find((open) => open === this.active) : named[0];
    if (found) return found;
    const wanted = typeof name === 'object' ? (name.title ?? name.path ?? name.key) : name;
    const problem = named.length > 1 ? 'Several open documents are called' : 'No open document is called';
    const open = [...this.documents.values()].map(({ key, title }) => `${title} (${key})`).join(', ');
    const type = /^doc-\d+$/.test(wanted ?? '') ? 'unknown_document' : 'document_changed';
    throw new Failure(type, `${problem} "${wanted}". Name one of: ${open}.`, { outcome: 'not_run' });
  }

  /** Newest first. */
  undoEntries(): UndoEntry[] {
    return this.#undoList.map(({ entry }) => entry).reverse();
  }

  rememberForUndo(document: Document, journal: Journal, name: string, runId: string): void {
    document.keptRuns++;
    this.#undoList.push({ entry: { name, run_id: runId, document: document.title }, document, journal });
    this.#undoList.splice(0, this.#undoList.length - MAX_UNDO_ENTRIES);
  }

  /** Revit does this when an element is borrowed. */
  clearUndo(document: Document): void {
    this.#undoList = this.#undoList.filter((entry) => entry.document !== document);
  }

  /** Takes back the newest kept run. With `runId`, only if it is that one. */
  undo(runId?: string): UndoEntry {
    const last = this.#undoList.at(-1);
    if (!last) throw new Failure('nothing_to_undo', 'The practice host has no kept change to undo.');
    if (runId !== undefined && runId !== last.entry.run_id) {
      const { name, run_id } = last.entry;
      throw new Failure('not_last_change', `Only the newest change can be undone, and that is "${name}" (${run_id}).`);
    }
    this.#undoList.pop();
    last.document.elements.restore(last.journal);
    last.document.keptRuns--;
    return last.entry;
  }
}

const isSamePath = (a: string, b: string): boolean => path.relative(a, b) === '';

const isNamed = ({ key, title, data }: Document, name: DocumentName): boolean => {
  if (typeof name === 'string') {
    return name === key || name.toLowerCase() === title.toLowerCase() || isSamePath(name, data.path);
  }
  if (name.key !== undefined && name.key !== key) return false;
  return name.path ? isSamePath(name.path, data.path) : (name.title ?? title) === title;
};
