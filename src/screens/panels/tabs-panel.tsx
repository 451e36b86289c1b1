import { Box } from 'ink';
import type { ReactNode } from 'react';
import { Text } from '../components/text.tsx';
import type { Filter } from '../shell/filter.ts';
import { type Binding, moving } from '../shell/keys.ts';
import { tabStrip } from '../text/tab-strip.ts';
import { panelOf } from './document-panel.tsx';
import type { Content, Panel, PanelProps } from './panel.ts';

/** Tabs for a dialog. */
export class TabsPanel implements Panel {
  readonly #names: string[];
  readonly #panels: Panel[];
  #at = 0;

  constructor(tabs: Record<string, Content>) {
    this.#names = Object.keys(tabs);
    this.#panels = Object.values(tabs).map((content) => panelOf(content));
  }

  get #open(): Panel {
    return this.#panels[this.#at] ?? panelOf(null);
  }

  get filter(): Filter | undefined {
    return this.#open.filter;
  }

  get width(): number {
    return Math.max(...this.#panels.map(({ width = 0 }) => width));
  }

  render({ height, top = 0, ...props }: PanelProps): ReactNode {
    return (
      <>
        <Box paddingX={1} flexShrink={0}>
          <Text>{tabStrip(this.#names, this.#at, props.width - 2)}</Text>
        </Box>
        {this.#open.render({ ...props, height: height - 1, top: top + 1 })}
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
    const turn = (step: number): void => {
      this.#at = (this.#at + step + this.#names.length) % this.#names.length;
    };
    const own = moving([
      { keys: ['right', 'l', ']'], label: 'tab', help: 'Next tab', run: () => turn(1) },
      { keys: ['left', 'h', '['], help: 'Previous tab', run: () => turn(-1) },
    ]);
    return [...(this.#open.bindings?.(isFocused) ?? []), ...own];
  }

  speak(): string {
    return `${this.#names[this.#at]}, tab ${this.#at + 1} of ${this.#names.length}:\n${this.#open.speak()}`;
  }
}
