import { count } from '../../platform/text.ts';
import type { Extent } from '../components/pane.tsx';
import { muted, toned, type Words } from '../text/words.ts';
import type { Feed } from './screen.ts';

type Source<Item> = { items: () => Item[]; idOf: (item: Item) => string; feed?: Feed };

const NEAR_THE_TOP = 60;

/** The selection among some rows, which sticks to a row's id. With none, a feed is being followed. */
export class List<Item> {
  readonly idOf: (item: Item) => string;
  readonly #items: () => Item[];
  readonly #feed: Feed | undefined;
  #selectedId: string | undefined;
  #index = 0;
  /** The row of the window that the selection is on, so that rows arriving elsewhere move nothing. */
  #offset = 0;
  #wantsOldest = false;
  #height = 1;

  constructor({ items, idOf, feed }: Source<Item>) {
    this.#items = items;
    this.idOf = idOf;
    this.#feed = feed;
  }

  get selected(): Item | undefined {
    const items = this.#items();
    return items[this.#locate(items)];
  }

  get position(): string {
    const items = this.#items();
    const at = Math.min(items.length, this.#locate(items) + 1);
    return `${at} of ${items.length}${(this.#feed?.state() ?? 'whole') === 'whole' ? '' : '+'}`;
  }

  /** Whether a feed is followed, or else how much it has brought since. */
  following(isFiltered: boolean): Words {
    const feed = this.#feed;
    if (!feed) return undefined;
    if (feed.state() === 'reading' && (isFiltered || this.#wantsOldest)) return toned('searching…', 'wait');
    if (this.#selectedId === undefined) return toned('following', 'good');
    const items = this.#items();
    const news = Math.min(feed.arrivals(), items.length - 1 - this.#locate(items));
    return news > 0 ? toned(`↓ ${count(news, 'new', 'new')} · G follows`, 'person') : muted('G follows');
  }

  select(id: string | undefined): void {
    this.#selectedId = id;
    this.#wantsOldest = false;
    this.#feed?.hold(id);
    if (id === undefined) this.#feed?.reach('recent');
  }

  move(rows: number): void {
    const [items, feed] = [this.#items(), this.#feed];
    const from = this.#locate(items);
    const to = Math.max(0, Math.min(items.length - 1, from + rows));
    const item = items[to];
    const follows = feed && from + rows >= items.length;
    this.select(follows || item === undefined ? undefined : this.idOf(item));
    this.#index = to;
    this.#offset += to - from;
    this.#wantsOldest = feed !== undefined && rows === Number.NEGATIVE_INFINITY;
    if (!follows && to < NEAR_THE_TOP) feed?.reach(this.#wantsOldest ? 'all' : 'more');
  }

  page(): number {
    return this.#height;
  }

  /** The rows that a window of this height shows. */
  window(height: number): { items: Item[]; selected?: Item; extent: Extent } {
    const items = this.#items();
    const index = this.#locate(items);
    const offset = this.#feed && this.#selectedId === undefined ? height : this.#offset;
    const top = Math.max(0, Math.min(index - Math.max(0, Math.min(offset, height - 1)), items.length - height));
    [this.#height, this.#offset] = [height, index - top];
    const total = Math.max(1, items.length);
    return {
      items: items.slice(top, top + height),
      selected: items[index],
      extent: [top / total, (top + height) / total],
    };
  }

  #locate(items: Item[]): number {
    const [oldest] = items;
    if (this.#wantsOldest && oldest) {
      this.#selectedId = this.idOf(oldest);
      this.#feed?.hold(this.#selectedId);
    }
    if (this.#selectedId === undefined) return this.#feed ? items.length - 1 : 0;
    const known = items[this.#index];
    if (known === undefined || this.idOf(known) !== this.#selectedId) {
      const found = items.findIndex((item) => this.idOf(item) === this.#selectedId);
      this.#index = found >= 0 ? found : Math.max(0, Math.min(this.#index, items.length - 1));
    }
    return this.#index;
  }
}
