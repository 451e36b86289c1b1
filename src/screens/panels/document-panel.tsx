import { Box, renderToString } from 'ink';
import type { ReactNode } from 'react';
import { count } from '../../platform/text.ts';
import { Paragraph } from '../components/document.tsx';
import { Border, Scrollbar } from '../components/pane.tsx';
import { ScrollView } from '../components/scroll-view.tsx';
import { muted, toned } from '../text/words.ts';
import { type Content, isPanel, type Panel, type PanelProps } from './panel.ts';
import { Scroll } from './scroll.ts';

const SPOKEN = { width: 300, height: 40 };

/** Text that scrolls. Given the `Scroll` of an earlier one, it keeps that place. */
export class DocumentPanel implements Panel {
  readonly scroll: Scroll;
  readonly #document: ReactNode;

  constructor(document: ReactNode, scroll: Scroll = new Scroll()) {
    this.#document = typeof document === 'string' ? <Paragraph>{document}</Paragraph> : document;
    this.scroll = scroll;
  }

  render({ width, height, top, mustBeRead }: PanelProps): ReactNode {
    const { scroll } = this;
    const [first, total] = [scroll.fitTo(height), Math.max(1, scroll.total)];
    const more = mustBeRead ? toned(`↓ ${count(scroll.unread, 'more line')} to read`, 'person') : muted('↓ more');
    return (
      <>
        <Box paddingX={1} flexShrink={0}>
          <ScrollView scroll={scroll} width={width - 2} height={height}>
            {this.#document}
          </ScrollView>
        </Box>
        <Scrollbar extent={[first / total, (first + height) / total]} height={height} top={top} />
        {mustBeRead !== undefined && scroll.unread > 0 && <Border edge="bottom" left={more} />}
      </>
    );
  }

  move(rows: number): void {
    this.scroll.move(rows);
  }

  page(): number {
    return this.scroll.height;
  }

  speak(): string {
    const page = (
      <ScrollView scroll={this.scroll} {...SPOKEN}>
        {this.#document}
      </ScrollView>
    );
    const text = renderToString(page, { columns: SPOKEN.width });
    return this.scroll.unread > 0 ? `${text}\nPage Down reads on.` : text;
  }
}

export const panelOf = (content: Content, scroll?: Scroll): Panel =>
  isPanel(content) ? content : new DocumentPanel(content, scroll);
