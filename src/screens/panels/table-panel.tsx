import type { ReactNode } from 'react';
import { count } from '../../platform/text.ts';
import type { Cell, Sheet } from '../../spreadsheets/sheet.ts';
import { Facts } from '../components/document.tsx';
import { ListView } from '../components/list-view.tsx';
import { Border } from '../components/pane.tsx';
import type { Column } from '../components/table.tsx';
import { Text } from '../components/text.tsx';
import { choose } from '../shell/dialog.tsx';
import { Filter, matchesText } from '../shell/filter.ts';
import { type Binding, moving } from '../shell/keys.ts';
import { List } from '../shell/list.ts';
import { joined, muted, textOf, type Words } from '../text/words.ts';
import { fitting, type GridColumn, gridColumns, sortedBy } from './grid.ts';
import type { Panel, PanelProps } from './panel.ts';

type Row = Cell[];

const SORT_MARKS: Record<number, string> = { 1: '↑', [-1]: '↓' };

/** Rows of data, with sorting, a filter and sideways scrolling. */
export class TablePanel implements Panel {
  readonly filter: Filter = new Filter(() => this.#arrange());
  readonly #sheet: Sheet;
  readonly #columns: GridColumn[];
  readonly #ids = new Map<Row, string>();
  readonly #list = new List<Row>({ items: (): Row[] => this.#rows, idOf: (row): string => this.#idOf(row) });
  #sorted: Row[];
  #rows: Row[];
  #sort = { column: 0, direction: 0 };
  #column = 0;
  #firstColumn = 0;

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
    this.#columns = gridColumns(sheet);
    this.#sorted = sheet.rows;
    this.#rows = sheet.rows;
  }

  render({ mustBeRead: _, ...props }: PanelProps): ReactNode {
    const shown = this.#columnsInView(props.width - 2);
    const columns = [...shown].map(([at, column]): Column<Row> => {
      const mark = (at === this.#sort.column && SORT_MARKS[this.#sort.direction]) || '';
      const isChosen = props.isFocused && at === this.#column;
      return { ...column, title: `${column.title}${mark}`, titleGround: isChosen ? 'accent' : undefined };
    });
    const [total, all] = [this.#sheet.rows.length, this.#columns.length];
    const rows = this.filter.text ? `${this.#list.position}, from ${count(total, 'row')}` : this.#list.position;
    return (
      <>
        <ListView {...props} list={this.#list} columns={columns} hidesSelection={!props.isFocused} />
        {this.#rows.length === 0 && <Text tone="muted"> Nothing matches. Esc clears the filter.</Text>}
        <Border
          edge="bottom"
          left={joined([this.filter.shownIn(props.width / 3), muted(rows)], ' ')}
          right={shown.size < all && muted(`← column ${this.#column + 1} of ${all} →`)}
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
    const step = (by: number): void => {
      this.#column = Math.max(0, Math.min(this.#columns.length - 1, this.#column + by));
    };
    const keys = moving([
      { keys: ['right', 'l'], label: 'column', help: 'The next column, scrolling sideways', run: () => step(1) },
      { keys: ['left', 'h'], help: 'The column before', run: () => step(-1) },
      {
        keys: ['space'],
        label: 'sort',
        help: 'Sort by the column: up, down, or as it came',
        run: () => this.#turnSort(),
      },
      { keys: ['enter'], label: 'row', help: "Show the row's values whole and exact", run: () => this.#showRow() },
    ]);
    return isFocused ? keys : [];
  }

  speak(): string {
    const cells = this.#factsOf(this.#list.selected ?? []).map(([header, value]) => `${header} ${value}`);
    const sorting = this.#sort.direction ? `, sorted by ${this.#columns[this.#sort.column]?.title}` : '';
    return textOf(
      `Row ${this.#list.position}${sorting}: ${cells.join(', ')}. Column ${this.#columns[this.#column]?.title}.`,
    );
  }

  #idOf(row: Row): string {
    const id = this.#ids.get(row) ?? String(this.#ids.size);
    this.#ids.set(row, id);
    return id;
  }

  #columnsInView(width: number): Map<number, GridColumn> {
    this.#firstColumn = Math.min(this.#firstColumn, this.#column);
    for (; ; this.#firstColumn++) {
      const shown = fitting(this.#columns, this.#firstColumn, width);
      const isWhole = shown.get(this.#column)?.width === this.#columns[this.#column]?.width;
      if (isWhole || this.#firstColumn >= this.#column) return shown;
    }
  }

  #turnSort(): void {
    const before = this.#sort.column === this.#column ? this.#sort.direction : 0;
    const direction = before === 0 ? 1 : before === 1 ? -1 : 0;
    this.#sort = { column: this.#column, direction };
    this.#sorted = direction ? sortedBy(this.#sheet.rows, this.#column, direction) : this.#sheet.rows;
    this.#arrange();
  }

  #arrange(): void {
    const words = this.filter.text;
    this.#rows = words ? this.#sorted.filter((row) => matchesText(words, row.join('\n'))) : this.#sorted;
    this.#list.select(undefined);
  }

  #factsOf(row: Row): [string, string][] {
    return this.#columns.map(({ title }, at) => [title, String(row[at] ?? '')]);
  }

  async #showRow(): Promise<void> {
    const row = this.#list.selected;
    if (!row) return;
    const facts = this.#factsOf(row).map(([header, value]): [string, Words] => [header, value || muted('(empty)')]);
    await choose({ title: `Row ${this.#list.position}`, body: <Facts facts={facts} />, choices: [], leave: 'close' });
  }
}
