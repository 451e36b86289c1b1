// What is on screen besides a screen's own content. It lives outside React, which only hears that it changed.
import type { ReactNode } from 'react';
import type { Size } from '../panels/panel.ts';
import type { Tone } from '../text/theme.ts';
import type { Binding } from './keys.ts';

export type Typing = { press: (key: string) => void; insert: (text: string) => void };

/** Something that takes the keyboard: a screen, or a dialog over it. */
export type Layer = {
  render: (size: Size) => ReactNode;
  bindings: () => Binding[];
  /** Present while it takes text. It gets pastes, and the keys that no binding wants. */
  readonly typing?: Typing;
  /** Hears of input that it has no use for. */
  onStray?: () => void;
  /** For a screen reader: passages, each read out when it changes. */
  speak: () => string[];
};

/** What became of the last action, and the command that does the same. */
export type Notice = { text: string; tone?: Tone; cli?: string };

export type State = {
  dialogs: Layer[];
  notice?: Notice;
  /** The demo's commentary. */
  story?: string;
  /** The list's share of the screen. */
  share: number;
  isZoomed: boolean;
  /** The window is too small to draw in, so no key may act on what cannot be seen. */
  isCramped?: boolean;
  lastKeyAt: number;
  /** Set when the console is to close, with what should happen next. */
  exit?: 'quit' | 'demo';
};

export const state: State = { dialogs: [], share: 0.5, isZoomed: false, lastKeyAt: Number.NEGATIVE_INFINITY };

const listeners = new Set<() => void>();
let isScheduled = false;
let changes = 0;

export const revision = (): number => changes;

export const subscribe = (listener: () => void): (() => void) => {
  listeners.add(listener);
  return (): void => void listeners.delete(listener);
};

/** Any number of calls in one turn of the event loop make one frame. */
export const redraw = (): void => {
  if (isScheduled) return;
  isScheduled = true;
  setImmediate(() => {
    isScheduled = false;
    changes++;
    for (const listener of listeners) listener();
  });
};

export const update = (change: Partial<State>): void => {
  Object.assign(state, change);
  redraw();
};

export const notify = (notice: Notice | undefined): void => update({ notice });

/** Returns the function that closes it. */
export const openDialog = (dialog: Layer): (() => void) => {
  update({ dialogs: [...state.dialogs, dialog] });
  return (): void => {
    update({ dialogs: state.dialogs.filter((other) => other !== dialog) });
    // The key that closed it may come twice, and is not for the one behind.
    state.dialogs.at(-1)?.onStray?.();
  };
};
