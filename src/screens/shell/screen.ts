// What a screen declares. Selection, filtering, tabs, scrolling and layout are the same for all: see browser.tsx.
import type { ReactNode } from 'react';
import type { Column } from '../components/table.tsx';
import type { Content } from '../panels/panel.ts';
import type { Words } from '../text/words.ts';
import type { Binding, Key, KeyGroup, Outcome } from './keys.ts';

export type Tab<Item> = {
  name: string;
  /** A count to show beside the name. */
  badge?: (item: Item) => number | undefined;
  when?: (item: Item) => boolean;
  /** Called again when the item is replaced by another object. */
  load: (item: Item) => Content | Promise<Content>;
};

export type Action<Item> = Key & {
  when?: (item: Item) => boolean;
  run: (item: Item) => Outcome;
  /** It adds a row of its own, which a followed list would go to. */
  holdsSelection?: boolean;
};

/** Rows that arrive at the bottom and have a long past. They do their own filtering. */
export type Feed = {
  search: (words: string) => void;
  /** Asks for older rows: some more, all, or no more than at first. */
  reach: (how: 'more' | 'all' | 'recent') => void;
  /** The row that must stay, however many arrive. */
  hold: (id: string | undefined) => void;
  /** How many have arrived since `hold` was first given a row. */
  arrivals: () => number;
  state: () => 'reading' | 'more' | 'whole';
};

export type Screen<Item> = {
  title: string;
  /** Called for every frame, so it only returns what is already known. */
  items: () => Item[];
  idOf: (item: Item) => string;
  /** What stands for `<id>` or `<name>` in commands, when it is not the id. */
  nameOf?: (item: Item) => string;
  /** For rows of this width. One that there is no room for is `false`. */
  columns: (width: number) => (Column<Item> | false)[];
  /** In the list's top border, and in its bottom one. */
  note?: () => Words;
  caption?: (width: number) => Words;
  /** What its marks mean, for the help. */
  legend?: () => ReactNode;
  tabs: Tab<Item>[];
  /** Shown in place of both panes while there are no rows. */
  empty: () => ReactNode;
  /** The command that prints the selected row. */
  cli: (item: Item) => string;
  /** Keys that act on the selected row, and keys that need none. */
  actions?: Action<Item>[];
  keys?: Binding[];
  /** The keys of the panels that its tabs may hold, for the help and the docs. */
  panelKeys?: KeyGroup[];
  /** Called each time the screen comes into view. What it returns is called when it leaves. */
  enter?: () => (() => void) | undefined;
  feed?: Feed;
  /** Makes the row with this id one of the items, and returns its own id. */
  reveal?: (id: string) => Promise<string>;
};

export const columnsOf = <Item>({ columns }: Screen<Item>, width: number): Column<Item>[] =>
  columns(width).filter((column) => column !== false);
