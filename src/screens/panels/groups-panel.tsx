import { Box } from 'ink';
import type { ReactNode } from 'react';
import { ListView } from '../components/list-view.tsx';
import { Border } from '../components/pane.tsx';
import type { Column } from '../components/table.tsx';
import { Rows, Text } from '../components/text.tsx';
import { Filter, matchesText } from '../shell/filter.ts';
import { type Binding, moving } from '../shell/keys.ts';
import { List } from '../shell/list.ts';
import { joined, muted, textOf, toned, type Words } from '../text/words.ts';
import { wrapWords } from '../text/wrap.ts';
import type { Panel, PanelProps } from './panel.ts';

/** `peek` follows the label while it is closed, and `about` is its detail. */
type Group<Item> = { label: Words; items: Item[]; isOpen?: boolean; peek?: Words; about?: Words };

export type Groups<Item> = {
  /** Rows that stay above the list. */
  heading?: Words[];
  groups: Group<Item>[];
  columns: (width: number) => Column<Item>[];
  /** All that a filter looks at, whatever the columns have room for. */
  searchText: (item: Item) => string;
  /** Beneath the list: a line that names the selected row, and one that may wrap. */
  detail: (item: Item) => [Words, Words];
  keys?: (item: Item) => Binding[];
  width?: number;
};

/** With no item, it is the group's own row. */
type Row<Item> = { id: string; group: Group<Item>; item?: Item };

const LEAST_HEIGHT_FOR_DETAIL = 12;
const ROOMY_HEIGHT = 22;
const HEADING_LINE_ROWS = 2;

/** Groups that open to their rows. A filter looks into all of them, and opens those that it finds rows in. */
export class GroupsPanel<Item> implements Panel {
  readonly filter: Filter = new Filter(() => this.#arrange());
  readonly #content: Groups<Item>;
  readonly #list = new List<Row<Item>>({ items: (): Row<Item>[] => this.#rows, idOf: ({ id }): string => id });
  readonly #open: Set<Group<Item>>;
  #rows: Row<Item>[] = [];

  constructor(content: Groups<Item>) {
    this.#content = content;
    this.#open = new Set(content.groups.filter(({ isOpen }) => isOpen));
    this.#arrange();
  }

  get width(): number | undefined {
    return this.#content.width;
  }

  render({ height, top = 0, mustBeRead, ...props }: PanelProps): ReactNode {
    const inner = props.width - 2;
    const isRoomy = height >= ROOMY_HEIGHT;
    const foot = height >= LEAST_HEIGHT_FOR_DETAIL ? this.#detail(inner, isRoomy ? 3 : 2) : [];
    const wrapped = (this.#content.heading ?? []).flatMap((words) => wrapWords(words, inner, HEADING_LINE_ROWS));
    const heading = [...wrapped, ...(isRoomy ? [''] : [])].slice(0, Math.max(0, height - foot.length - 3));
    const listHeight = height - heading.length - foot.length;
    const hasItems = this.#rows.some(({ item }) => item !== undefined);
    const columns = this.#content.columns(props.width - 4).map(
      (column): Column<Row<Item>> => ({
        ...column,
        title: hasItems ? column.title : undefined,
        cell: ({ item }) => item !== undefined && column.cell(item),
      }),
    );
    const isCut = this.#rows.length + Number(hasItems) > listHeight;
    return (
      <>
        <Box flexDirection="column" paddingX={1} flexShrink={0}>
          <Rows rows={heading} />
        </Box>
        <ListView
          {...props}
          list={this.#list}
          height={listHeight}
          top={top + heading.length}
          columns={[{ width: 1, cell: (): Words => '' }, ...columns]}
          banner={({ group, item }): Words =>
            item === undefined &&
            (this.#isOpen(group) ? [muted('▾ '), group.label] : [muted('▸ '), group.label, '   ', group.peek])
          }
        />
        {this.#rows.length === 0 && <Text tone="muted"> Nothing matches.</Text>}
        <Box flexDirection="column" paddingX={1} flexShrink={0}>
          <Rows rows={foot} />
        </Box>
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
    const { group, item } = this.#list.selected ?? {};
    const own = (isFocused && item !== undefined && this.#content.keys?.(item)) || [];
    if (!isFocused || !group || this.filter.text) return own;
    const toggle = (): void => {
      if (!this.#open.delete(group)) this.#open.add(group);
      this.#arrange();
      this.#list.select(String(this.#content.groups.indexOf(group)));
    };
    const label = this.#isOpen(group) ? 'close' : 'open';
    return [...moving([{ keys: ['space', 'enter'], label, help: 'Open the group, or close it', run: toggle }]), ...own];
  }

  speak(): string {
    const { group, item } = this.#list.selected ?? {};
    const state = group && (this.#isOpen(group) ? ', open' : ', closed');
    const row = item === undefined ? textOf([group?.label, state]) : textOf(joined(this.#content.detail(item), ': '));
    return [...(this.#content.heading ?? []).map((words) => textOf(words)), `${this.#list.position}: ${row}`].join(
      '\n',
    );
  }

  #isOpen(group: Group<Item>): boolean {
    return this.#open.has(group) || this.filter.text !== '';
  }

  /** Always as tall, so that moving the selection moves nothing else. */
  #detail(width: number, height: number): Words[] {
    const { group, item } = this.#list.selected ?? {};
    const [title, text] = item === undefined ? [undefined, group?.about] : this.#content.detail(item);
    const rows = [...(title ? [title] : []), ...wrapWords(text, width, title ? height - 1 : height)];
    return [toned('─'.repeat(width), 'faint'), ...Array.from({ length: height }, (_, at) => rows[at])];
  }

  #arrange(): void {
    const words = this.filter.text;
    this.#rows = this.#content.groups.flatMap((group, at) => {
      const label = textOf(group.label);
      const rows = (this.#isOpen(group) ? group.items : []).flatMap((item, index) =>
        !words || matchesText(words, `${label} ${this.#content.searchText(item)}`)
          ? { id: `${at} ${index}`, group, item }
          : [],
      );
      return words && rows.length === 0 ? [] : [{ id: String(at), group }, ...rows];
    });
  }
}
