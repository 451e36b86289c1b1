// A binding is declared once. Dispatch, the footer, the help and docs/console.md all read the same rows.
import { asFailure } from '../../platform/errors.ts';
import { type Notice, notify, redraw } from './store.ts';

/** A sentence or a notice is shown to the person. Anything else is not. */
export type Outcome = unknown;

export type Key = {
  /** A character, or a name such as `enter`, `pagedown` or `ctrl+d`. */
  keys: string[];
  /** For the footer. A key with none appears only in the help. */
  label?: string;
  help: string;
  /** The words after `pyrevit-tui` that do the same. `<id>` and `<name>` stand for the selected row. */
  cli?: string;
  /** It changes only what is in view, so it also works among keys that arrive together. */
  moves?: boolean;
};

export type Binding = Key & { when?: () => boolean; run: (key: string) => Outcome };

export type KeyGroup = { title: string; keys: Key[] };

const NAMES: Record<string, string> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  escape: 'Esc',
};

export const nameOfKey = (key: string): string =>
  key.length === 1 ? key : (NAMES[key] ?? key.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()));

/** The screens' numbers are given as a range. */
export const nameOfKeys = ({ keys }: Key): string[] =>
  keys.length > 4 ? [`${keys[0]}-${keys.at(-1)}`] : keys.map(nameOfKey);

export const usable = (bindings: Binding[]): Binding[] => bindings.filter(({ when }) => when?.() ?? true);

export const moving = (bindings: Binding[]): Binding[] => bindings.map((binding) => ({ ...binding, moves: true }));

/** Runs an action, and shows what came of it beside its command. No error gets past it. */
export const perform = async (action: () => Outcome, cli?: string): Promise<void> => {
  try {
    const pending = action();
    redraw();
    const outcome = await pending;
    if (typeof outcome === 'string') notify({ text: outcome, tone: 'good', cli });
    else if (isNotice(outcome)) notify({ tone: 'good', cli, ...outcome });
  } catch (error) {
    const { type, message } = asFailure(error);
    const wasDeclined = type === 'not_approved';
    notify({
      text: wasDeclined ? 'Not approved, so nothing was done.' : message,
      tone: wasDeclined ? 'muted' : 'bad',
      cli,
    });
  }
  redraw();
};

const isNotice = (value: unknown): value is Notice => typeof value === 'object' && value !== null && 'text' in value;
