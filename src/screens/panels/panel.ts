import type { ReactNode } from 'react';
import type { Filter } from '../shell/filter.ts';
import type { Binding } from '../shell/keys.ts';

export type Size = { width: number; height: number };

export type PanelProps = Size & {
  isFocused: boolean;
  /** The rows of the pane that are above it. */
  top?: number;
  /** It is part of a question, so what has not been scrolled to is pointed out. */
  mustBeRead?: boolean;
};

/** What fills a tab or a dialog. It keeps its place, sorting and filter itself, outside React. */
export type Panel = {
  /** As children of a `Pane`, whose inside is this size. */
  render: (props: PanelProps) => ReactNode;
  /** By rows, or to an end with an infinite number. */
  move: (rows: number) => void;
  /** How many rows are in view. */
  page: () => number;
  /** Its own keys. While it has the focus, they come before all others. */
  bindings?: (isFocused: boolean) => Binding[];
  readonly filter?: Filter;
  /** What it could use, where that is more than a dialog usually has. */
  readonly width?: number;
  /** For a screen reader. */
  speak: () => string;
};

/** A string is a paragraph, and any other node a document that scrolls. */
export type Content = ReactNode | Panel;

export const isPanel = (content: Content): content is Panel =>
  typeof content === 'object' && content !== null && 'speak' in content;
