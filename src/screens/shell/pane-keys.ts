import { type Binding, moving } from './keys.ts';
import { state, update } from './store.ts';

/** What can be scrolled: a list, or text. `page` is how many rows are in view. */
export type Scroller = { move: (rows: number) => void; page: () => number };

export type Panes = Scroller & {
  hasTabs: () => boolean;
  isInDetail: () => boolean;
  focusDetail: (isInDetail: boolean) => void;
  scrollDetail: (rows: number) => void;
  turnTab: (step: number) => void;
  startFilter: () => void;
};

export const scrollKeys = ({ move, page }: Scroller): Binding[] =>
  moving([
    { keys: ['down', 'j'], help: 'Down', run: () => move(1) },
    { keys: ['up', 'k'], help: 'Up', run: () => move(-1) },
    { keys: ['pagedown', 'ctrl+d'], help: 'A page down', run: () => move(Math.max(1, page() - 1)) },
    { keys: ['pageup', 'ctrl+u'], help: 'A page up', run: () => move(-Math.max(1, page() - 1)) },
    { keys: ['home', 'g'], help: 'To the top', run: () => move(Number.NEGATIVE_INFINITY) },
    { keys: ['end', 'G'], help: 'To the bottom, and follow what arrives', run: () => move(Number.POSITIVE_INFINITY) },
  ]);

export const paneKeys = (panes: Panes): Binding[] =>
  moving([
    ...scrollKeys(panes),
    {
      keys: ['enter'],
      label: 'open',
      help: 'Go to the details',
      when: () => !panes.isInDetail(),
      run: () => panes.focusDetail(true),
    },
    { keys: ['tab', 'shift+tab'], help: 'Go to the other pane', run: () => panes.focusDetail(!panes.isInDetail()) },
    { keys: ['right', 'l', ']'], label: 'tab', help: 'Next tab', when: panes.hasTabs, run: () => panes.turnTab(1) },
    { keys: ['left', 'h', '['], help: 'Previous tab', when: panes.hasTabs, run: () => panes.turnTab(-1) },
    { keys: ['J', 'K'], help: 'Scroll the details down or up', run: (key) => panes.scrollDetail(key === 'J' ? 3 : -3) },
    { keys: ['/'], label: 'filter', help: 'Filter by words; !word leaves out', run: panes.startFilter },
    { keys: ['z'], label: 'zoom', help: 'Zoom the pane, or undo it', run: () => update({ isZoomed: !state.isZoomed }) },
    { keys: ['+', '='], help: 'Make the pane larger', run: () => resize(panes.isInDetail() ? -1 : 1) },
    { keys: ['-', '_'], help: 'Make the pane smaller', run: () => resize(panes.isInDetail() ? 1 : -1) },
  ]);

const resize = (steps: number): void => update({ share: Math.max(0.25, Math.min(0.75, state.share + steps * 0.05)) });
