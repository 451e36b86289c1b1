import { copyElement, type ModelElement } from './element.ts';
import { RevitError } from './errors.ts';

/** What each touched element was before; undefined for one that did not exist yet. */
export type Journal = Map<number, ModelElement | undefined>;

export type Difference = { added: number[]; modified: number[]; deleted: number[] };

/** The keys under which an index lists an element. */
export type Indexer = (element: ModelElement) => (string | number | undefined)[];

/**
 * A document's elements. Every write first notes the old state in a journal, so a rollback is whole even when a
 * script was stopped in the middle of an edit.
 */
export class ElementStore {
  // A deleted element keeps its place, so that the order by id survives a rollback.
  readonly #elements: Journal;
  // Entries are only ever added, and checked when read, so rollbacks need not maintain them.
  readonly #indexes = new Map<Indexer, Map<unknown, Set<number>>>();
  #lastId: number;
  /** Goes up with every change. */
  version = 0;

  constructor(elements: ModelElement[]) {
    this.#elements = new Map(elements.map((element) => [element.id, element]));
    this.#lastId = elements.at(-1)?.id ?? 0;
  }

  get(id: number | undefined): ModelElement | undefined {
    return id === undefined ? undefined : this.#elements.get(id);
  }

  require(id: number): ModelElement {
    const element = this.#elements.get(id);
    if (element) return element;
    const message = 'The referenced object is not valid: it was deleted, or its creation was undone.';
    throw new RevitError('InvalidObject', message);
  }

  all(): ModelElement[] {
    return [...this.#elements.values()].filter((element) => element !== undefined);
  }

  /** The elements for which `indexer` gives `key`. */
  find(indexer: Indexer, key: string | number): ModelElement[] {
    return this.#matches(indexer, key, Infinity);
  }

  isEmpty(indexer: Indexer, key: string | number): boolean {
    return this.#matches(indexer, key, 1).length === 0;
  }

  newId(): number {
    return ++this.#lastId;
  }

  add(journal: Journal, element: ModelElement): void {
    journal.set(element.id, undefined);
    this.#put(element);
  }

  update(journal: Journal, id: number, change: (element: ModelElement) => void): void {
    const current = this.require(id);
    const draft = journal.has(id) ? current : copyElement(current);
    if (draft !== current) journal.set(id, current);
    change(draft);
    this.#put(draft);
  }

  remove(journal: Journal, id: number): void {
    if (!journal.has(id)) journal.set(id, this.require(id));
    this.#elements.set(id, undefined);
    this.version++;
  }

  restore(journal: Journal): void {
    this.version++;
    for (const [id, element] of journal) {
      if (element) this.#put(element);
      else this.#elements.delete(id);
    }
  }

  /** What has become of the journal's elements since. */
  compare(journal: Journal): Difference {
    const difference: Difference = { added: [], modified: [], deleted: [] };
    for (const [id, before] of journal) {
      if (this.#elements.get(id)) difference[before ? 'modified' : 'added'].push(id);
      else if (before) difference.deleted.push(id);
    }
    return difference;
  }

  #matches(indexer: Indexer, key: string | number, limit: number): ModelElement[] {
    let index = this.#indexes.get(indexer);
    if (!index) {
      index = new Map();
      for (const element of this.all()) addToIndex(index, indexer, element);
      this.#indexes.set(indexer, index);
    }
    const found: ModelElement[] = [];
    for (const id of index.get(key) ?? []) {
      const element = this.#elements.get(id);
      if (element && indexer(element).includes(key) && found.push(element) >= limit) break;
    }
    return found;
  }

  #put(element: ModelElement): void {
    this.version++;
    this.#elements.set(element.id, element);
    for (const [indexer, index] of this.#indexes) addToIndex(index, indexer, element);
  }
}

const addToIndex = (index: Map<unknown, Set<number>>, indexer: Indexer, element: ModelElement): void => {
  for (const key of indexer(element)) {
    if (key !== undefined) index.set(key, (index.get(key) ?? new Set<number>()).add(element.id));
  }
};
