import { asFailure } from '../../platform/errors.ts';
import { paragraph } from '../kit/blocks.ts';
import { join, type Line, line, muted, span, widthOf } from '../kit/line.ts';
import { type Lines, Pager } from '../kit/pager.ts';
import type { Screen, Tab } from './screen.ts';
import { redraw } from './store.ts';

// The list is painted first, and a row that is only passed over is never read.
const SETTLE_MS = 12;
const SLOW_MS = 150;

/** The tabs of the selected row, and the text of the open one. */
export class Detail<Item> {
  readonly pager = new Pager();
  readonly #screen: Screen<Item>;
  #tabName = '';
  #wanted: { item: Item; tab: Tab<Item> } | undefined;
  #shownKey = '';
  #timer: NodeJS.Timeout | undefined;
  isLoading = false;

  constructor(screen: Screen<Item>) {
    this.#screen = screen;
  }

  tabOf(item: Item): Tab<Item> | undefined {
    const tabs = this.tabsOf(item);
    return tabs[this.#indexOfOpen(tabs)];
  }

  tabsOf(item: Item): Tab<Item>[] {
    return this.#screen.tabs.filter(({ when }) => when?.(item) ?? true);
  }

  open(name: string): void {
    this.#tabName = name;
  }

  turn(item: Item, step: number): void {
    const tabs = this.tabsOf(item);
    const at = this.#indexOfOpen(tabs);
    this.open(tabs.at((at + step) % tabs.length)?.name ?? '');
  }

  /** Starts to load the item's open tab, unless that is what the pager has. */
  want(item: Item): void {
    const tab = this.tabOf(item);
    if (!tab || (this.#wanted?.item === item && this.#wanted.tab === tab)) return;
    const wanted = { item, tab };
    const key = `${this.#screen.idOf(item)} ${tab.name}`;
    const show = (lines: Lines, shownKey: string): void => {
      if (this.#wanted !== wanted) return;
      this.pager.show(lines, { keepPlace: shownKey === this.#shownKey });
      this.#shownKey = shownKey;
      redraw();
    };
    const load = async (): Promise<void> => {
      const slow = setTimeout(() => key !== this.#shownKey && show([[muted('Reading…')]], ''), SLOW_MS);
      try {
        show(await tab.load(item), key);
      } catch (error) {
        show(paragraph(asFailure(error).message, 'bad'), key);
      }
      clearTimeout(slow);
      if (this.#wanted === wanted) this.isLoading = false;
    };
    const delay = this.#wanted ? SETTLE_MS : 0;
    this.#wanted = wanted;
    this.isLoading = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(load, delay);
  }

  /** When the names do not all fit, only the open one is given. */
  drawTabs(item: Item, width: number): Line {
    const tabs = this.tabsOf(item);
    const open = this.tabOf(item);
    if (tabs.length === 1) return [span(open?.name ?? '', 'strong')];
    const names = tabs.map((tab) => {
      const name = [tab.name, tab.badge?.(item)].filter(Boolean).join(' ');
      return tab === open ? span(`[${name}]`, 'heading') : muted(` ${name} `);
    });
    const all = join(names, undefined);
    const at = this.#indexOfOpen(tabs);
    return widthOf(all) <= width ? all : line(names[at], muted(` ${at + 1}/${tabs.length} ←→`));
  }

  #indexOfOpen(tabs: Tab<Item>[]): number {
    return Math.max(
      0,
      tabs.findIndex(({ name }) => name === this.#tabName),
    );
  }
}
