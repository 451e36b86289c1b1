import { asFailure } from '../../platform/errors.ts';
import { panelOf } from '../panels/document-panel.tsx';
import type { Content, Panel } from '../panels/panel.ts';
import { Scroll } from '../panels/scroll.ts';
import type { Screen, Tab } from './screen.ts';
import { redraw } from './store.ts';

// While a key is held, the rows that are only passed over are never read.
const HELD_KEY_MS = 150;
const SETTLE_MS = 70;
const SLOW_MS = 150;

/** The tabs of the selected row, and the content of the open one. */
export class Detail<Item> {
  panel: Panel = panelOf(null);
  isLoading = false;
  readonly #screen: Screen<Item>;
  #tabName = '';
  #wanted: { item: Item; tab: Tab<Item>; at: number } | undefined;
  #shown = { key: '', scroll: new Scroll() };
  #timer: NodeJS.Timeout | undefined;

  constructor(screen: Screen<Item>) {
    this.#screen = screen;
  }

  tabsOf(item: Item): { tabs: Tab<Item>[]; open: number } {
    const tabs = this.#screen.tabs.filter(({ when }) => when?.(item) ?? true);
    const open = tabs.findIndex(({ name }) => name === this.#tabName);
    return { tabs, open: Math.max(0, open) };
  }

  open(name: string): void {
    this.#tabName = name;
  }

  turn(item: Item, step: number): void {
    const { tabs, open } = this.tabsOf(item);
    this.open(tabs.at((open + step) % tabs.length)?.name ?? '');
  }

  /** Whether the panel is this item's, so that its keys may act. */
  isShowing(item: Item): boolean {
    return this.#shown.key === this.#keyOf(item);
  }

  /** Starts to load the item's open tab, unless that is what the panel has. */
  want(item: Item): void {
    const { tabs, open } = this.tabsOf(item);
    const tab = tabs[open];
    if (!tab || (this.#wanted?.item === item && this.#wanted.tab === tab)) return;
    const [wanted, key] = [{ item, tab, at: performance.now() }, this.#keyOf(item)];
    const show = (content: Content, shownKey: string): void => {
      if (this.#wanted !== wanted) return;
      if (shownKey !== this.#shown.key) this.#shown = { key: shownKey, scroll: new Scroll() };
      this.panel = panelOf(content, this.#shown.scroll);
      redraw();
    };
    const load = async (): Promise<void> => {
      const slow = setTimeout(() => key !== this.#shown.key && show('Reading…', ''), SLOW_MS);
      try {
        show(await tab.load(item), key);
      } catch (error) {
        show(asFailure(error).message, key);
      }
      clearTimeout(slow);
      if (this.#wanted === wanted) this.isLoading = false;
    };
    const isPassing = this.#wanted !== undefined && wanted.at - this.#wanted.at < HELD_KEY_MS;
    this.#wanted = wanted;
    this.isLoading = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(load, isPassing ? SETTLE_MS : 0);
  }

  #keyOf(item: Item): string {
    const { tabs, open } = this.tabsOf(item);
    return `${this.#screen.idOf(item)} ${tabs[open]?.name}`;
  }
}
