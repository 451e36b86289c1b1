import { Box } from 'ink';
import { type ReactNode, useEffect } from 'react';
import type { DocumentPanel } from '../panels/document-panel.tsx';
import type { Size } from '../panels/panel.ts';
import type { Detail } from '../shell/detail.ts';
import type { Filter } from '../shell/filter.ts';
import type { List } from '../shell/list.ts';
import { columnsOf, type Screen } from '../shell/screen.ts';
import { tabStrip } from '../text/tab-strip.ts';
import { commandWords, joined, muted, toned } from '../text/words.ts';
import { ListView } from './list-view.tsx';
import { Border, Pane } from './pane.tsx';
import { Split } from './split.tsx';

type Browser<Item> = {
  screen: Screen<Item>;
  list: List<Item>;
  detail: Detail<Item>;
  filter: Filter;
  isInDetail: boolean;
  emptyPanel: DocumentPanel;
};
type Props<Item> = Size & { browser: Browser<Item> };

const WIDEST_EMPTY_TEXT = 78;

/** A screen: its list, and the tabs of the selected row. */
export const BrowserView = <Item,>({ browser, ...size }: Props<Item>): ReactNode => {
  const item = browser.list.selected;
  useEffect(() => {
    if (item !== undefined) browser.detail.want(item);
  });
  if (item === undefined) return <EmptyPane browser={browser} {...size} />;
  return (
    <Split
      {...size}
      isInDetail={browser.isInDetail}
      list={(pane): ReactNode => <ListPane browser={browser} {...pane} />}
      detail={(pane): ReactNode => <DetailPane browser={browser} item={item} {...pane} />}
    />
  );
};

const ListPane = <Item,>({ browser, width, height }: Props<Item>): ReactNode => {
  const { screen, list, isInDetail } = browser;
  return (
    <Pane width={width} height={height} tone={isInDetail ? 'faint' : 'accent'}>
      <Title browser={browser} width={width} />
      <ListView
        list={list}
        columns={columnsOf(screen, width - 4)}
        width={width - 2}
        height={height - 2}
        isFocused={!isInDetail}
      />
      <Border edge="bottom" left={muted(list.position)} right={screen.caption?.(width)} />
    </Pane>
  );
};

const DetailPane = <Item,>({ browser, item, width, height }: Props<Item> & { item: Item }): ReactNode => {
  const { screen, detail, isInDetail } = browser;
  const { tabs, open } = detail.tabsOf(item);
  const names = tabs.map(({ name, badge }) => [name, badge?.(item)].filter(Boolean).join(' '));
  return (
    <Pane width={width} height={height} tone={isInDetail ? 'accent' : 'faint'}>
      <Border edge="top" left={tabStrip(names, open, width - 6)} />
      {!detail.panel.filter && <Border edge="bottom" left={commandWords(screen.cli(item))} />}
      {detail.panel.render({ width: width - 2, height: height - 2, isFocused: isInDetail })}
    </Pane>
  );
};

const EmptyPane = <Item,>({ browser, width, height }: Props<Item>): ReactNode => (
  <Pane width={width} height={height} tone="faint">
    <Title browser={browser} width={width} />
    <Box flexGrow={2} />
    <Box alignSelf="center" flexShrink={0}>
      {browser.emptyPanel.render({
        width: Math.min(width - 2, WIDEST_EMPTY_TEXT),
        height: height - 2,
        isFocused: true,
      })}
    </Box>
    <Box flexGrow={3} />
  </Pane>
);

const Title = <Item,>({ browser: { screen, list, filter }, width }: Omit<Props<Item>, 'height'>): ReactNode => (
  <Border
    edge="top"
    left={joined([toned(screen.title, 'strong'), filter.shownIn(width / 2)], ' ')}
    right={joined([screen.note?.(), list.following(filter.text !== '')], muted(' · '))}
  />
);
