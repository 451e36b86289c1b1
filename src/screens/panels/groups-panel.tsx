import { Box } from 'ink';
import type { ReactNode } from 'react';
import { ListView } from '../components/list-view.tsx';
import { Border } from '../components/pane.tsx';
import type { Column } from '../components/table.tsx';
import { Rows, Text } from '../components/text.tsx';
import { Filter, matchesText } from '../shell/filter.ts';
import { type Binding, moving } from '../shell/keys.ts';
import { List } from '../shell/list.ts';
import { muted, textOf, toned, type Words } from '../text/words.ts';
import type { Panel, PanelProps } from './panel.ts';

export type Group<Item> = { label: Words; items: Item[]; isOpen?: boolean };

export type Groups<Item> = {
  /** Rows that stay above the list. */
  heading?: Words[];
  groups: Group<Item>[];
  columns: (width: number) => Column<Item>[];
};

/** With no item, it is the group's own row. */
type Row<Item> = { id: string; group: Group<Item>; item?: Item };

const SEARCHED_WIDTH = 300;

/** Groups that open to their rows. A filter looks into all of them, and opens those that it finds rows in. */
export class GroupsPanel<Item> implements Panel {
  readonly filter: Filter = new Filter(() => this.#arrange());
  readonly #content: Groups<Item>;
  readonly #list = new List<Row<Item>>({ items: (): Row<Item>[] => this.#rows, idOf: ({ id }): string => id });
  readonly #open: Set<Group<Item>>;
  readonly #texts = new Map<Item, string>();
  #rows: Row<Item>[] = [];

  constructor(content: Groups<Item>) {
    this.#content = content;
    this.#open = new Set(content.groups.filter(({ isOpen }) => isOpen));
    this.#arrange();
  }

  render({ height, top = 0, mustBeRead, ...props }: PanelProps): ReactNode {
    const heading = (this.#content.heading ?? []).slice(0, Math.max(0, height - 3));
    const hasItems = this.#rows.some(({ item }) => item !== undefined);
    const columns = this.#content.columns(props.width - 4).map(
      (column): Column<Row<Item>> => ({
        ...column,
        title: hasItems ? column.title : undefined,
        cell: ({ item }) => item !== undefined && column.cell(item),
      }),
    );
    const isCut = this.#rows.length + heading.length + Number(hasItems) > height;
    return (
      <>
        <Box flexDirection="column" paddingX={1} flexShrink={0}>
          <Rows rows={heading} />
        </Box>
        <ListView
          {...props}
          list={this.#list}
          height={height - heading.length}
          top={top + heading.length}
          columns={[{ width: 1, cell: (): Words => '' }, ...columns]}
          banner={({ group, item }): Words =>
            item === undefined && [muted(this.#isOpen(group) ? '▾ ' : '▸ '), group.label]
          }
        />
        {this.#rows.length === 0 && <Text tone="muted"> Nothing matches.</Text>}
        <Border
          edge="bottom"
          right={[
            this.filter.shownIn(props.width / 2),
            isCut && toned(` ${this.#list.position}`, mustBeRead ? 'person' : 'muted'),
          ]}
        />
      </>
    );
  }

  move(rows: number): void {
    this.#list.move(rows);
  }

  page(): number {
    return this.#list.page();
  }

  bindings(isFocused: boolean): Binding[] {
    const group = this.#list.selected?.group;
    if (!isFocused || !group || this.filter.text) return [];
    const toggle = (): void => {
      if (!this.#open.delete(group)) this.#open.add(group);
      this.#arrange();
      this.#list.select(String(this.#content.groups.indexOf(group)));
    };
    const label = this.#isOpen(group) ? 'close' : 'open';
    return moving([{ keys: ['space', 'enter'], label, help: 'Open the group, or close it', run: toggle }]);
  }

  speak(): string {
    const { group, item } = this.#list.selected ?? {};
    const state = group && (this.#isOpen(group) ? ', open' : ', closed');
    const row = item === undefined ? textOf([group?.label, state]) : this.#textOf(item);
    return [...(this.#content.heading ?? []).map((words) => textOf(words)), `${this.#list.position}: ${row}`].join(
      '\n',
    );
  }

  #isOpen(group: Group<Item>): boolean {
    return this.#open.has(group) || this.filter.text !== '';
  }

  #textOf(item: Item): string {
    const cells = (): string[] => this.#content.columns(SEARCHED_WIDTH).map(({ cell }) => textOf(cell(item)));
    const text = this.#texts.get(item) ?? cells().filter(Boolean).join(', ');
    this.#texts.set(item, text);
    return text;
  }

  #arrange(): void {
    const words = this.filter.text;
    this.#rows = this.#content.groups.flatMap((group, at) => {
      const label = textOf(group.label);
      const rows = (this.#isOpen(group) ? group.items : []).flatMap((item, index) =>
        !words || matchesText(words, `${label} ${this.#textOf(item)}`) ? { id: `${at} ${index}`, group, item } : [],
      );
      return words && rows.length === 0 ? [] : [{ id: String(at), group }, ...rows];
    });
  }
}
