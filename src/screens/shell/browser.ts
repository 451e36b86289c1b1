import { command } from '../kit/blocks.ts';
import { join, type Line, line, muted, span, textOf } from '../kit/line.ts';
import { Pager } from '../kit/pager.ts';
import { drawPane, padded, type Size } from '../kit/pane.ts';
import { TextField } from '../kit/text-field.ts';
import { Detail } from './detail.ts';
import { type Binding, type KeyGroup, moving } from './keys.ts';
import { arrange } from './layout.ts';
import { List } from './list.ts';
import { paneKeys } from './pane-keys.ts';
import type { Screen } from './screen.ts';
import { readOut } from './speech.ts';
import { type Layer, state, update } from './store.ts';

/** A screen with its item type forgotten. */
export type View = Layer & {
  keyGroups: () => [own: KeyGroup, shared: KeyGroup];
  enter: () => (() => void) | undefined;
  /** It has no rows yet, and may have some in a moment. */
  isFilling: () => boolean;
  reveal: (id: string, tab?: string) => Promise<void>;
};

/** Makes a declared screen work: a list, and the tabs of its selected row. */
export class Browser<Item> implements View {
  readonly #screen: Screen<Item>;
  readonly #list: List<Item>;
  readonly #detail: Detail<Item>;
  readonly #emptyPager = new Pager();
  #isInDetail = false;
  #field: TextField | undefined;

  constructor(screen: Screen<Item>) {
    this.#screen = screen;
    this.#list = new List(screen);
    this.#detail = new Detail(screen);
  }

  get typing(): Layer['typing'] {
    const field = this.#field;
    if (!field) return undefined;
    const edit = (change: () => void): void => {
      change();
      this.#list.filter = field.text;
    };
    return {
      press: (key): void => edit(() => field.press(key)),
      insert: (text): void => edit(() => field.insert(text)),
    };
  }

  enter(): (() => void) | undefined {
    return this.#screen.enter?.();
  }

  isFilling(): boolean {
    return this.#screen.feed?.state() === 'reading' && this.#list.selected === undefined;
  }

  async reveal(id: string, tab?: string): Promise<void> {
    const ownId = (await this.#screen.reveal?.(id)) ?? id;
    this.#endFilter('');
    this.#list.select(ownId);
    if (tab) this.#detail.open(tab);
  }

  keyGroups(): [KeyGroup, KeyGroup] {
    const { title, actions = [], keys = [] } = this.#screen;
    return [
      { title, keys: [...actions, ...keys] },
      { title: 'Lists and details', keys: this.#paneKeys() },
    ];
  }

  bindings(): Binding[] {
    const list = this.#list;
    if (this.#field) {
      return moving([
        { keys: ['enter'], label: 'keep the filter', help: '', run: (): void => this.#endFilter(list.filter) },
        { keys: ['escape'], label: 'clear it', help: '', run: (): void => this.#endFilter('') },
        { keys: ['up', 'down'], help: '', run: (key): void => list.move(key === 'up' ? -1 : 1) },
      ]);
    }
    const { actions = [], keys = [], idOf, nameOf = idOf } = this.#screen;
    const item = list.selected;
    const bound = (item === undefined ? [] : actions.map((action) => ({ action, item }))).map(
      ({ action, item }): Binding => ({
        ...action,
        cli: action.cli?.replace(/<(id|name)>/, () => nameOf(item)),
        when: () => action.when?.(item) ?? true,
        run: () => {
          if (action.holdsSelection) list.select(idOf(item));
          return action.run(item);
        },
      }),
    );
    const panes = this.#paneKeys().map((key) => (item === undefined ? { ...key, label: undefined } : key));
    return [...this.#backKey(), ...bound, ...keys, ...panes];
  }

  draw(size: Size): Line[] {
    const item = this.#list.selected;
    if (item === undefined) return this.#drawEmpty(size);
    this.#detail.want(item);
    const list = (pane: Size): Line[] => this.#drawList(pane);
    return arrange(size, list, (pane) => this.#drawDetail(pane, item), this.#isInDetail);
  }

  speak(): string[] {
    const { title, row, empty } = this.#screen;
    const item = this.#list.selected;
    const heading = `${title}.${this.#field || this.#list.filter ? ` Filter: ${this.#list.filter}` : ''}`;
    if (item === undefined) return [heading, this.#list.filter ? 'Nothing matches.' : readOut(empty())];
    this.#detail.want(item);
    const isReadable = this.#isInDetail && !this.#detail.isLoading;
    const detail = isReadable ? `${this.#detail.tabOf(item)?.name}:\n${readOut(this.#detail.pager)}` : '';
    return [heading, `${this.#list.position}: ${textOf(row(item, 200)).replace(/\s{2,}/g, ', ')}`, detail];
  }

  #drawList({ width, height }: Size): Line[] {
    const isFocused = !this.#isInDetail;
    const rows = this.#list.draw(width - 2, height - 2, isFocused);
    const { extent, position } = this.#list;
    const border = isFocused ? 'accent' : 'faint';
    return drawPane({ width, height, border, rows, extent, ...this.#labels(width), caption: muted(position) });
  }

  #drawDetail({ width, height }: Size, item: Item): Line[] {
    const { pager } = this.#detail;
    const rows = padded(pager.view(width - 4, height - 2));
    const title = this.#detail.drawTabs(item, width - 6);
    const border = this.#isInDetail ? 'accent' : 'faint';
    return drawPane({
      width,
      height,
      border,
      rows,
      title,
      extent: pager.extent,
      caption: command(this.#screen.cli(item)),
    });
  }

  #drawEmpty({ width, height }: Size): Line[] {
    const pager = this.#emptyPager;
    const isSearching = this.#screen.feed?.state() === 'reading';
    const unmatched = [[muted(isSearching ? 'Searching…' : 'Nothing matches. Esc clears the filter.')]];
    pager.show(this.#list.filter ? unmatched : this.#screen.empty(), { keepPlace: true });
    const textWidth = Math.min(width - 4, 76);
    const text = pager.view(textWidth, height - 2);
    const margin = ' '.repeat((width - 2 - textWidth) / 2);
    const above = Array.from({ length: (height - 2 - text.length) / 2.5 }, (): Line => []);
    const rows = [...above, ...text.map((row) => line(margin, row))];
    return drawPane({ width, height, border: 'faint', rows, extent: pager.extent, ...this.#labels(width) });
  }

  #labels(width: number): { title: Line; note: Line } {
    const { filter, following } = this.#list;
    const words = this.#field?.draw(width / 2) ?? (filter && span(filter, 'warning'));
    return {
      title: line(span(this.#screen.title, 'strong'), words && line(muted(' /'), words)),
      note: join([this.#screen.note?.(), following], muted(' · ')),
    };
  }

  #paneKeys(): Binding[] {
    const item = this.#list.selected;
    const pager = item === undefined ? this.#emptyPager : this.#detail.pager;
    const isInText = this.#isInDetail || item === undefined;
    return paneKeys({
      move: (rows) => (isInText ? pager.scroll(rows) : this.#list.move(rows)),
      page: () => Math.max(1, (isInText ? pager : this.#list).height - 1),
      hasTabs: () => item !== undefined && this.#detail.tabsOf(item).length > 1,
      isInDetail: () => isInText,
      focusDetail: (isInDetail) => {
        this.#isInDetail = isInDetail && item !== undefined;
        // What is being read must not be replaced by the next arrival.
        if (isInDetail && item !== undefined) this.#list.select(this.#screen.idOf(item));
      },
      scrollDetail: (rows) => pager.scroll(rows),
      turnTab: (step) => item !== undefined && this.#detail.turn(item, step),
      startFilter: () => {
        this.#isInDetail = false;
        this.#field = new TextField(this.#list.filter);
      },
    });
  }

  #backKey(): Binding[] {
    const run = (): void => {
      if (this.#isInDetail) this.#isInDetail = false;
      else if (!state.isZoomed) this.#endFilter('');
      update({ isZoomed: false });
    };
    return this.#isInDetail || state.isZoomed || this.#list.filter
      ? [{ keys: ['escape'], label: 'back', help: '', moves: true, run }]
      : [];
  }

  #endFilter(words: string): void {
    this.#field = undefined;
    this.#list.filter = words;
  }
}
