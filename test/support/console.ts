import { openTerminal } from './terminal.ts';

export const KEY = { enter: '\r', escape: '\x1b', up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', left: '\x1b[D' };

/** The console in a pseudo-terminal, once it has drawn itself. */
export const openConsole = async (sandbox, { args = [], ready = 'q quit', ...options } = {}) => {
  const terminal = openTerminal(sandbox, args, { cols: 150, rows: 40, ...options });
  await terminal.see(ready);
  return {
    ...terminal,
    /** Says yes to a question that the person opened, once it takes one. */
    agree: async (wanted: string | RegExp) => {
      await terminal.see(/^ n \w+ {2}y /m);
      terminal.type('y');
      return terminal.see(wanted);
    },
    /** Keys that arrive together never act, so each one waits for what it should bring. */
    press: (key: string, wanted: string | RegExp) => {
      terminal.type(key);
      return terminal.see(wanted);
    },
    paste: (text: string, wanted: string | RegExp) => {
      terminal.type(`\x1b[200~${text}\x1b[201~`);
      return terminal.see(wanted);
    },
    /** The selected row, without the pane beside it. */
    selected: () => terminal.screen().match(/▌[^│┃\n]*/)?.[0] ?? '',
    bells: () => terminal.raw().replaceAll('\x1b]11;?\x07', '').split('\x07').length - 1,
  };
};

/** Matches a screen that does not show `text`, and is whole. */
export const without = (text: string) => new RegExp(`^(?![^]*${text})[^]*q quit`);

/** Matches a screen whose selected row shows `text`. */
export const selecting = (text: string) => new RegExp(`▌[^│┃\\n]*${text}`);
