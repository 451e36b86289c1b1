import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Sheet } from '../../spreadsheets/sheet.ts';
import { Rows } from '../components/text.tsx';
import type { Filter } from '../shell/filter.ts';
import { type Binding, type KeyGroup, moving } from '../shell/keys.ts';
import { tabStrip } from '../text/tab-strip.ts';
import { textOf, type Words } from '../text/words.ts';
import { panelOf } from './document-panel.tsx';
import type { Panel, PanelProps } from './panel.ts';
import { TablePanel } from './table-panel.tsx';

/** The tables of a result, one at a time, under a line about the rest of it. Its JSON is one key away. */
export class ResultPanel implements Panel {
  readonly #sheets: Sheet[];
  readonly #heading: Words;
  readonly #asJson: () => ReactNode;
  readonly #tables: TablePanel[] = [];
  #json: Panel | undefined;
  #at: number;

  constructor(sheets: Sheet[], heading: Words, asJson: () => ReactNode) {
    this.#sheets = sheets;
    this.#heading = heading;
    this.#asJson = asJson;
    this.#at = sheets.indexOf(longest(sheets));
  }

  get filter(): Filter | undefined {
    return this.#open.filter;
  }

  get #open(): Panel {
    if (this.#json) return this.#json;
    const table = this.#tables[this.#at] ?? new TablePanel(this.#sheets[this.#at] ?? NO_SHEET);
    this.#tables[this.#at] = table;
    return table;
  }

  render({ height, top = 0, ...props }: PanelProps): ReactNode {
    const names = this.#sheets.map(({ name }) => name);
    const strip = names.length > 1 && tabStrip(names, this.#at, props.width - 2, 'n');
    const above = this.#json ? [] : [this.#heading, strip].filter(Boolean).slice(0, Math.max(0, height - 3));
    return (
      <>
        <Box flexDirection="column" flexShrink={0} paddingX={1}>
          <Rows rows={above} />
        </Box>
        {this.#open.render({ ...props, height: height - above.length, top: top + above.length })}
      </>
    );
  }

  move(rows: number): void {
    this.#open.move(rows);
  }

  page(): number {
    return this.#open.page();
  }

  bindings(isFocused: boolean): Binding[] {
    const turn = (): void => {
      this.#at = (this.#at + 1) % this.#sheets.length;
    };
    const swap = (): void => {
      this.#json = this.#json ? undefined : panelOf(this.#asJson());
    };
    const hasOthers = (): boolean => !this.#json && this.#sheets.length > 1;
    return [
      ...moving([
        {
          keys: ['f'],
          label: this.#json ? 'table' : 'JSON',
          help: 'Show it as JSON with what was printed, or as a table',
          run: swap,
        },
        {
          keys: ['n'],
          label: 'next table',
          help: 'The next table of a result that has several',
          when: hasOthers,
          run: turn,
        },
      ]),
      ...(this.#open.bindings?.(isFocused) ?? []),
    ];
  }

  speak(): string {
    return [!this.#json && textOf([this.#heading, ' ', this.#sheets[this.#at]?.name]), this.#open.speak()]
      .filter(Boolean)
      .join('\n');
  }
}

const NO_SHEET: Sheet = { name: '', columns: [], rows: [] };

export const longest = (sheets: Sheet[]): Sheet =>
  sheets.reduce((best, sheet) => (sheet.rows.length > best.rows.length ? sheet : best), NO_SHEET);

export const resultKeys = (): KeyGroup => ({
  title: 'Tables',
  keys: new ResultPanel([NO_SHEET], undefined, () => null).bindings(true),
});
