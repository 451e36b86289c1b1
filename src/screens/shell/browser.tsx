import type { ReactNode } from 'react';
import { BrowserView } from '../components/browser-view.tsx';
import { DocumentPanel } from '../panels/document-panel.tsx';
import type { Panel, Size } from '../panels/panel.ts';
import { Scroll } from '../panels/scroll.ts';
import { textOf } from '../text/words.ts';
import { Detail } from './detail.ts';
import { Filter, matchesText } from './filter.ts';
import type { Binding, KeyGroup } from './keys.ts';
import { List } from './list.ts';
import { paneKeys } from './pane-keys.ts';
import { columnsOf, type Screen } from './screen.ts';
import { type Layer, state, type Typing, update } from './store.ts';

/** A screen with its item type forgotten. */
export type View = Layer & {
  /** Its own keys first, and those that every screen has last. */
  keyGroups: () => KeyGroup[];
  legend: () => ReactNode;
  enter: () => (() => void) | undefined;
  /** It has no rows yet, and may have some in a moment. */
  isFilling: () => boolean;
  reveal: (id: string, tab?: string) => Promise<void>;
};

const EVERY_COLUMN = 300;

/** The state and keys of a declared screen: a list, and the tabs of its selected row. */
export class Browser<Item> implements View {
  readonly screen: Screen<Item>;
  readonly list: List<Item>;
  readonly detail: Detail<Item>;
  readonly filter: Filter = new Filter((words) => {
    this.screen.feed?.search(words);
    if (this.screen.feed) this.list.select(undefined);
  });
  isInDetail = false;
  readonly #emptyScroll = new Scroll();

  constructor(screen: Screen<Item>) {
    this.screen = screen;
    this.list = new List({ ...screen, items: (): Item[] => this.#items() });
    this.detail = new Detail(screen);
  }

  get typing(): Typing | undefined {
    return this.#focusedFilter.typing;
  }

  /** What stands in for both panes while there are no rows. */
  get emptyPanel(): DocumentPanel {
    const unmatched =
      this.screen.feed?.state() === 'reading' ? 'Searching…' : 'Nothing matches. Esc clears the filter.';
    return new DocumentPanel(this.filter.text ? unmatched : this.screen.empty(), this.#emptyScroll);
  }

  render(size: Size): ReactNode {
    return <BrowserView key={this.screen.title} browser={this} {...size} />;
  }

  enter(): (() => void) | undefined {
    return this.screen.enter?.();
  }

  isFilling(): boolean {
    return this.screen.feed?.state() === 'reading' && this.list.selected === undefined;
  }

  async reveal(id: string, tab?: string): Promise<void> {
    const ownId = (await this.screen.reveal?.(id)) ?? id;
    this.filter.clear();
    this.list.select(ownId);
    if (tab) this.detail.open(tab);
  }

  keyGroups(): KeyGroup[] {
    const { title, actions = [], keys = [], panelKeys = [] } = this.screen;
    return [
      { title, keys: [...actions, ...keys] },
      ...panelKeys,
      { title: 'Lists and details', keys: this.#paneKeys() },
    ];
  }

  legend(): ReactNode {
    return this.screen.legend?.();
  }

  bindings(): Binding[] {
    if (this.typing) return this.#focusedFilter.bindings((rows) => this.#scroller.move(rows));
    const { actions = [], keys = [], idOf, nameOf = idOf } = this.screen;
    const item = this.list.selected;
    if (item === undefined)
      return [...this.#backKey(), ...keys, ...this.#paneKeys().map((key) => ({ ...key, label: undefined }))];
    const bound = actions.map(
      (action): Binding => ({
        ...action,
        cli: action.cli?.replace(/<(id|name)>/, () => nameOf(item)),
        when: () => action.when?.(item) ?? true,
        run: () => {
          if (action.holdsSelection) this.list.select(idOf(item));
          return action.run(item);
        },
      }),
    );
    const panel = (this.detail.isShowing(item) && this.detail.panel.bindings?.(this.isInDetail)) || [];
    return [...this.#backKey(), ...panel, ...bound, ...keys, ...this.#paneKeys()];
  }

  speak(): string[] {
    const { list, detail, filter } = this;
    const item = list.selected;
    const heading = `${this.screen.title}.${filter.typing || filter.text ? ` Filter: ${filter.text}` : ''}`;
    if (item === undefined) return [heading, this.emptyPanel.speak()];
    detail.want(item);
    const { tabs, open } = detail.tabsOf(item);
    const content = this.isInDetail && !detail.isLoading ? `${tabs[open]?.name}:\n${detail.panel.speak()}` : '';
    return [heading, `${list.position}: ${this.#textOf(item)}`, content];
  }

  get #focusedFilter(): Filter {
    return (this.isInDetail && this.detail.panel.filter) || this.filter;
  }

  get #scroller(): Pick<Panel, 'move' | 'page'> {
    const { list } = this;
    if (list.selected === undefined) return this.emptyPanel;
    return this.isInDetail ? this.detail.panel : list;
  }

  #items(): Item[] {
    const { items, feed } = this.screen;
    const words = this.filter.text;
    return feed || !words ? items() : items().filter((item) => matchesText(words, this.#textOf(item)));
  }

  #textOf(item: Item): string {
    const cells = columnsOf(this.screen, EVERY_COLUMN).map(({ cell }) => textOf(cell(item), EVERY_COLUMN).trim());
    return cells.filter(Boolean).join(', ');
  }

  #paneKeys(): Binding[] {
    const item = this.list.selected;
    return paneKeys({
      move: (rows) => this.#scroller.move(rows),
      page: () => this.#scroller.page(),
      hasTabs: () => item !== undefined && this.detail.tabsOf(item).tabs.length > 1,
      isInDetail: () => this.isInDetail || item === undefined,
      focusDetail: (isInDetail) => {
        this.isInDetail = isInDetail && item !== undefined;
        // What is being read must not be replaced by the next arrival.
        if (isInDetail && item !== undefined) this.list.select(this.screen.idOf(item));
      },
      scrollDetail: (rows) => (item === undefined ? this.emptyPanel : this.detail.panel).move(rows),
      turnTab: (step) => item !== undefined && this.detail.turn(item, step),
      startFilter: () => {
        const filter = this.#focusedFilter;
        if (filter === this.filter) this.isInDetail = false;
        filter.start();
      },
    });
  }

  #backKey(): Binding[] {
    const run = (): void => {
      const inner = this.isInDetail ? this.detail.panel.filter : undefined;
      if (inner?.text) inner.clear();
      else {
        if (this.isInDetail) this.isInDetail = false;
        else if (!state.isZoomed) this.filter.clear();
        update({ isZoomed: false });
      }
    };
    return this.isInDetail || state.isZoomed || this.filter.text
      ? [{ keys: ['escape'], label: 'back', help: '', moves: true, run }]
      : [];
  }
}
