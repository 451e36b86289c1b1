import type { JsonObject } from '../../platform/json.ts';
import type { Application } from '../model/application.ts';
import type { Document, Scope } from '../model/document.ts';
import { RevitError } from '../model/errors.ts';
import { failuresOf, type ModelFailure } from '../model/failures.ts';
import { regenerateRooms } from '../model/rooms.ts';
import type { Difference, Journal } from '../model/store.ts';
import { commitInnermost, rollBack, scopeToEnd, startScope } from '../model/transactions.ts';
import { takeOwnership } from '../model/worksharing.ts';
import { ChangeSet } from './change-set.ts';

/** What `DocumentChanged` tells its handlers. */
export type ChangeEvent = Difference & { operation: string; name: string };

export type Ending = { committed: boolean; event?: ChangeEvent };

const MAX_ENTRIES = 200;
const MAX_OUTPUT = 65_536;

/** Holds a group on every open document for the length of one run, and notes all that the script does. */
export class Guard {
  readonly application: Application;
  readonly document: Document;
  readonly warnings = new Set<string>();
  /** The keys of the documents in which the script read the size of a room. */
  readonly roomsMeasuredIn = new Set<string>();
  readonly #groups = new Map<Document, Scope>();
  readonly #changes = new Map<Document, ChangeSet>();
  readonly #lists: Record<'failures' | 'dialogs' | 'blocked', JsonObject[]> = {
    failures: [],
    dialogs: [],
    blocked: [],
  };
  #output = '';
  /** How many additions and deletions no rollback can take back. pyRevit notices these, but no changed value. */
  leftovers = 0;
  /** The first error of each transaction that was rolled back for one. */
  readonly errors: string[] = [];

  constructor(application: Application, document: Document, name: string) {
    this.application = application;
    this.document = document;
    application.notes.clear();
    for (const open of application.documents.values()) this.#groups.set(open, startScope(open, 'group', name));
  }

  get hasChanges(): boolean {
    return !this.#changesIn(this.document).isEmpty;
  }

  get changedOthers(): Document[] {
    return [...this.#changes].flatMap(([other, changes]) => (other === this.document || changes.isEmpty ? [] : other));
  }

  get leftScopeOpen(): boolean {
    return [...this.application.documents.values()].some((open) => open.scopes.at(-1) !== this.#groups.get(open));
  }

  wasOpenAtStart(document: Document): boolean {
    return this.#groups.has(document);
  }

  print(text: string): void {
    if (this.#output.length <= MAX_OUTPUT) this.#output += text;
  }

  note(list: 'failures' | 'dialogs' | 'blocked', entry: JsonObject): void {
    if (this.#lists[list].length < MAX_ENTRIES) this.#lists[list].push(entry);
  }

  /** Cancels a save, close, sync or export. Revit then throws in the script. */
  block(operation: string, document: Document | undefined): never {
    this.note('blocked', { operation, document: document?.title ?? null });
    throw new RevitError('InvalidOperation', `The operation "${operation}" was cancelled: agent runs may not do it.`);
  }

  /** Warnings are noted and dropped; an error rolls the transaction back. `preprocessed` is what a script's own handler left. */
  commit(document: Document, handle: number, preprocessed?: ModelFailure[]): Ending {
    const { kind, name, journal } = scopeToEnd(document, handle);
    if (kind === 'transaction') regenerateRooms(document, journal);
    const failures = preprocessed ?? (kind === 'transaction' ? failuresOf(document, journal) : []);
    for (const { definition: _, ...failure } of failures)
      this.note('failures', { ...failure, transaction: name, document: document.title });
    const error = failures.find(({ severity }) => severity === 'Error');
    if (error) {
      this.errors.push(error.description);
      return this.rollBack(document, handle);
    }
    commitInnermost(document);
    if (kind !== 'transaction') return { committed: true };
    const difference = document.elements.compare(journal);
    if (takeOwnership(document, journal)) this.#emptyUndoStack(document);
    return { committed: true, event: this.#raise(document, difference, 'TransactionCommitted', name) };
  }

  borrow(document: Document, ids: number[]): void {
    const wanted: Journal = new Map(ids.map((id) => [id, document.argument(id, 'to borrow')]));
    if (takeOwnership(document, wanted)) this.#emptyUndoStack(document);
  }

  rollBack(document: Document, handle: number): Ending {
    const scope = scopeToEnd(document, handle);
    const undone = rollBack(document, scope);
    if (scope.kind !== 'group') return { committed: false };
    return { committed: false, event: this.#raise(document, undone, 'TransactionGroupRolledBack', scope.name) };
  }

  describeChanges(): JsonObject {
    const others = this.changedOthers.map((other) => ({
      ...this.#changesIn(other).counts(),
      document: other.title,
      opened_during_run: false,
      ...(this.wasOpenAtStart(other) ? { rolled_back: true } : { rolled_back: false, discarded_on_close: true }),
    }));
    return {
      ...this.#changesIn(this.document).describe(this.document),
      ...(others.length > 0 && { other_documents: others }),
    };
  }

  report(): JsonObject {
    if ([...this.roomsMeasuredIn].some((key) => this.application.documents.get(key)?.haveWallsChanged)) {
      this.warnings.add('Walls have changed, but the practice host keeps the sizes of rooms as they were loaded.');
    }
    return {
      ...this.#lists,
      warnings: [...this.warnings, ...this.application.notes.describe()].slice(0, MAX_ENTRIES),
      output_truncated: this.#output.length > MAX_OUTPUT,
      output: this.#output.slice(0, MAX_OUTPUT),
    };
  }

  /**
   * Ends the run. The run's own group becomes one undo entry if `keptAs` names its run, and every other is rolled
   * back. Returns the titles of the background documents that had to be closed.
   */
  release(keptAs: string | undefined): string[] {
    for (const [document, group] of this.#groups) {
      document.isNotifying = false;
      if (keptAs === undefined || document !== this.document) rollBack(document, group);
      else {
        commitInnermost(document);
        if (group.journal.size > 0) this.application.rememberForUndo(document, group.journal, group.name, keptAs);
      }
    }
    const leftovers = [...this.application.documents.values()].filter((open) => !this.wasOpenAtStart(open));
    for (const leftover of leftovers) this.application.close(leftover);
    return leftovers.map(({ title }) => title);
  }

  /** The open groups then have nothing left to roll back, though they will report success. */
  #emptyUndoStack(document: Document): void {
    for (const { journal } of document.scopes) {
      const { added, deleted } = document.elements.compare(journal);
      if (this.wasOpenAtStart(document)) this.leftovers += added.length + deleted.length;
      journal.clear();
    }
    this.application.clearUndo(document);
  }

  #raise(document: Document, difference: Difference, operation: string, name: string): ChangeEvent | undefined {
    if (Object.values(difference).every((ids) => ids.length === 0)) return undefined;
    this.#changesIn(document).record(difference, name);
    return { ...difference, operation, name };
  }

  #changesIn(document: Document): ChangeSet {
    const changes = this.#changes.get(document) ?? new ChangeSet();
    this.#changes.set(document, changes);
    return changes;
  }
}
