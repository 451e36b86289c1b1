import type { JsonObject } from '../../platform/json.ts';
import { count } from '../../platform/text.ts';
import type { Document } from '../model/document.ts';
import { categoryName, summarize } from '../model/element.ts';
import type { Difference } from '../model/store.ts';

const MAX_SAMPLES = 50;

/** What a run's `DocumentChanged` events add up to in one document. */
export class ChangeSet {
  readonly #added = new Set<number>();
  readonly #modified = new Set<number>();
  readonly #deleted = new Set<number>();
  readonly #transactions = new Set<string>();

  get isEmpty(): boolean {
    return this.#added.size + this.#modified.size + this.#deleted.size === 0;
  }

  record({ added, modified, deleted }: Difference, transaction: string): void {
    for (const id of added) this.#added.add(id);
    for (const id of modified) if (!this.#added.has(id)) this.#modified.add(id);
    for (const id of deleted) {
      this.#modified.delete(id);
      if (!this.#added.delete(id)) this.#deleted.add(id);
    }
    this.#transactions.add(transaction);
  }

  counts(): JsonObject {
    return {
      added_count: this.#added.size,
      modified_count: this.#modified.size,
      deleted_count: this.#deleted.size,
      transactions: [...this.#transactions],
    };
  }

  /** Call it before the rollback, while the elements are as the script left them. */
  describe(document: Document): JsonObject {
    const byCategory = new Map<string, number>();
    for (const id of [...this.#added, ...this.#modified]) {
      const element = document.elements.get(id);
      const name = (element && categoryName(element)) ?? '(no category)';
      byCategory.set(name, (byCategory.get(name) ?? 0) + 1);
    }
    const sample = (ids: Set<number>): JsonObject[] =>
      [...ids].slice(0, MAX_SAMPLES).map((id) => {
        const element = document.elements.get(id);
        return element ? summarize(element) : { id, category: null, name: null, class: null };
      });
    return {
      ...this.counts(),
      summary: this.#summary(),
      by_category: Object.fromEntries([...byCategory].sort()),
      added: sample(this.#added),
      modified: sample(this.#modified),
      deleted: [...this.#deleted].slice(0, MAX_SAMPLES),
    };
  }

  #summary(): string {
    const parts = Object.entries({ added: this.#added, modified: this.#modified, deleted: this.#deleted })
      .filter(([, ids]) => ids.size > 0)
      .map(([verb, ids]) => `${count(ids.size, 'element')} ${verb}`);
    return parts.join(', ') || 'Nothing changed';
  }
}
