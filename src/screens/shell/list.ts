import { count } from '../../platform/text.ts';
import { fit, gap, type Line, line, muted, onGround, type Part, span, textOf } from '../kit/line.ts';
import type { Screen } from './screen.ts';

const NEAR_THE_TOP = 60;
const SEARCHED_WIDTH = 300;

/** A screen's rows and the selection, which sticks to a row's id. With none, a feed is being followed. */
export class List<Item> {
  readonly #screen: Screen<Item>;
  #selectedId: string | undefined;
  #index = 0;
  /** The row of the window that the selection is on, so that rows arriving elsewhere move nothing. */
  #offset = 0;
  #wantsOldest = false;
  #filter = '';
  height = 1;
  extent: [number, number] = [0, 1];

  constructor(screen: Screen<Item>) {
    this.#screen = screen;
  }

  get filter(): string {
    return this.#filter;
  }

  set filter(words: string) {
    if (words === this.#filter) return;
    this.#filter = words;
    this.#screen.feed?.search(words);
    if (this.#screen.feed) this.select(undefined);
  }

  get items(): Item[] {
    const { items, feed, row } = this.#screen;
    if (feed || !this.#filter) return items();
    return items().filter((item) => {
      const text = textOf(row(item, SEARCHED_WIDTH)).toLowerCase();
      return matchesWords(this.#filter, (word) => text.includes(word));
    });
  }

  get selected(): Item | undefined {
    const { items } = this;
    return items[this.#locate(items)];
  }

  get position(): string {
    const { items } = this;
    return `${this.#locate(items) + 1} of ${items.length}${(this.#screen.feed?.state() ?? 'whole') === 'whole' ? '' : '+'}`;
  }

  /** Whether a feed is followed, or else how much it has brought since. */
  get following(): Part {
    const { feed } = this.#screen;
    if (!feed) return undefined;
    if (feed.state() === 'reading' && (this.#filter || this.#wantsOldest)) return span('searching…', 'wait');
    if (this.#selectedId === undefined) return span('following', 'good');
    const news = feed.arrivals();
    return news > 0 ? span(`↓ ${count(news, 'new', 'new')} · G follows`, 'person') : muted('G follows');
  }

  select(id: string | undefined): void {
    this.#selectedId = id;
    this.#wantsOldest = false;
    this.#screen.feed?.hold(id);
    if (id === undefined) this.#screen.feed?.reach('recent');
  }

  move(rows: number): void {
    const { items } = this;
    const { feed, idOf } = this.#screen;
    const from = this.#locate(items);
    const to = Math.max(0, Math.min(items.length - 1, from + rows));
    const item = items[to];
    const follows = feed && from + rows >= items.length;
    this.select(follows || item === undefined ? undefined : idOf(item));
    this.#index = to;
    this.#offset += to - from;
    this.#wantsOldest = feed !== undefined && rows === Number.NEGATIVE_INFINITY;
    if (!follows && to < NEAR_THE_TOP) feed?.reach(this.#wantsOldest ? 'all' : 'more');
  }

  draw(width: number, height: number, isFocused: boolean): Line[] {
    const { items } = this;
    const { columns, row, feed } = this.#screen;
    const heading = columns && height > 6 ? [line(gap(1), columns(width - 2))] : [];
    this.height = height - heading.length;
    const index = this.#locate(items);
    const offset = feed && this.#selectedId === undefined ? this.height : this.#offset;
    const top = Math.max(
      0,
      Math.min(index - Math.max(0, Math.min(offset, this.height - 1)), items.length - this.height),
    );
    this.#offset = index - top;
    this.extent = [top / items.length, (top + this.height) / items.length];
    const rows = items.slice(top, top + this.height).map((item, at) => {
      if (top + at !== index) return line(gap(1), fit(row(item, width - 2), width - 2));
      return onGround(
        line(span('▌', isFocused ? 'accent' : 'muted'), fit(row(item, width - 2), width - 2), gap(1)),
        'selected',
      );
    });
    return [...heading, ...rows];
  }

  #locate(items: Item[]): number {
    const { feed, idOf } = this.#screen;
    const [oldest] = items;
    if (this.#wantsOldest && oldest) {
      this.#selectedId = idOf(oldest);
      feed?.hold(this.#selectedId);
    }
    if (this.#selectedId === undefined) return feed ? items.length - 1 : 0;
    const known = items[this.#index];
    if (known === undefined || idOf(known) !== this.#selectedId) {
      const found = items.findIndex((item) => idOf(item) === this.#selectedId);
      this.#index = found >= 0 ? found : Math.max(0, Math.min(this.#index, items.length - 1));
    }
    return this.#index;
  }
}

/** Every word must be found, and one that starts with `!` must not. */
export const matchesWords = (filter: string, has: (word: string) => boolean): boolean =>
  filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => word === '' || word === '!' || (word.startsWith('!') ? !has(word.slice(1)) : has(word)));
