import type { ReactNode } from 'react';
import { asFailure } from '../../platform/errors.ts';
import { stringifyJson } from '../../platform/json.ts';
import { redraw } from './store.ts';

/** A screen's rows as they were last read. One that a new reading did not change stays the same object. */
export class Rows<Item> {
  readonly #read: () => Item[];
  #known = new Map<string, Item>();
  #problem = '';
  items: Item[] = [];

  constructor(read: () => Item[]) {
    this.#read = read;
  }

  readonly refresh = (): undefined => {
    const [before, problemBefore] = [this.items, this.#problem];
    let fresh: Item[] = [];
    try {
      fresh = this.#read();
      this.#problem = '';
    } catch (error) {
      this.#problem = asFailure(error).message;
    }
    const keyed = fresh.map((item) => [stringifyJson(item), item] as const);
    this.#known = new Map(keyed.map(([key, item]) => [key, this.#known.get(key) ?? item]));
    this.items = [...this.#known.values()];
    const isSame = this.items.length === before.length && this.items.every((item, at) => item === before[at]);
    if (!isSame || this.#problem !== problemBefore) redraw();
  };

  /** Reads now and every so often. Returns the function that stops it. */
  poll(everyMs: number = 2000): () => void {
    this.refresh();
    const timer = setInterval(this.refresh, everyMs);
    return (): void => clearInterval(timer);
  }

  /** Why there are none. */
  explainNone(otherwise?: ReactNode): ReactNode {
    return this.#problem || otherwise;
  }
}
