import { chip, join, type Line, line, muted, span, spread } from '../kit/line.ts';
import { type Lines, Pager } from '../kit/pager.ts';
import { drawPane, padded, type Size } from '../kit/pane.ts';
import type { Style } from '../kit/theme.ts';
import type { Binding } from './keys.ts';
import { scrollKeys } from './pane-keys.ts';
import { readOut } from './speech.ts';
import { type Layer, openDialog, redraw } from './store.ts';

export type Choice<Value> = { key: string; label: string; value: Value };

export type Question<Value> = {
  title: string;
  body: Lines;
  /** Enter takes the first until the person moves, so it is the safe one. */
  choices: Choice<Value>[];
  border?: Style;
  /** What Esc is called. */
  leave?: string;
  /** For one that the person did not open: a key meant for something else must not answer it. */
  isUnexpected?: boolean;
  /** Closes it unanswered. */
  signal?: AbortSignal;
};

const WIDEST = 104;
const ARM_MS = 500;

/** Shows text that can be scrolled, and resolves with the choice, or with undefined when it is left. */
export const choose = <Value>(question: Question<Value>): Promise<Value | undefined> =>
  new Promise((resolve) => {
    const { title, body, choices, border = 'accent', leave = 'cancel' } = question;
    const pager = new Pager(body);
    let at = 0;
    let isArmed = !question.isUnexpected;
    const finish = (value?: Value): void => {
      close();
      resolve(value);
    };
    const turn = (key: string): void => {
      at = (at + (['left', 'h'].includes(key) ? choices.length - 1 : 1)) % choices.length;
    };
    const answers = (): Binding[] => [
      ...choices.map(({ key, label, value }) => ({ keys: [key], label, help: '', run: () => finish(value) })),
      { keys: ['right', 'left', 'tab', 'h', 'l'], help: '', run: turn },
      { keys: ['enter'], label: choices[at]?.label, help: '', run: () => finish(choices[at]?.value) },
    ];
    const buttons = (): Line =>
      join(
        choices.map(({ key, label }, index) => {
          if (!isArmed) return span(`   ${label} `, 'faint');
          return index === at ? chip(`${key} ${label}`, 'accent') : line(span(` ${key}`, 'heading'), ` ${label} `);
        }),
        '  ',
      );

    const close = openDialog({
      bindings: () => [
        ...(isArmed && choices.length > 0 ? answers() : []),
        {
          keys: ['escape', 'q', ...(choices.length > 0 ? [] : ['?', 'enter'])],
          label: leave,
          help: '',
          run: () => finish(),
        },
        ...scrollKeys({ move: (rows) => pager.scroll(rows), page: () => Math.max(1, pager.height - 1) }),
      ],
      draw: (size) => drawDialog(size, { title, border, pager, foot: choices.length > 0 ? buttons() : undefined }),
      speak: () => [title, readOut(pager)],
    } satisfies Layer);
    question.signal?.addEventListener('abort', () => finish());
    if (isArmed) return;
    setTimeout(() => {
      isArmed = true;
      redraw();
    }, ARM_MS);
  });

/** No is the default. */
export const confirm = async (
  title: string,
  body: Lines,
  yes: string,
  { isUnexpected = false } = {},
): Promise<boolean> => {
  const choices = [
    { key: 'n', label: 'No', value: false },
    { key: 'y', label: yes, value: true },
  ];
  return (await choose({ title, body, choices, border: 'warning', isUnexpected })) ?? false;
};

export const dialogWidth = (available: number): number => Math.min(WIDEST, available - (available < 80 ? 0 : 6));

const drawDialog = (
  size: Size,
  { title, border, pager, foot }: { title: string; border: Style; pager: Pager; foot?: Line },
): Line[] => {
  const width = dialogWidth(size.width);
  const text = pager.view(width - 4, Math.max(1, size.height - (foot ? 4 : 2)));
  const more = pager.extent[1] < 1 && span('↓ more to read', 'warning');
  const rows = padded(foot ? [...text, [], spread(foot, more, width - 4)] : text);
  const caption = !foot && more && muted('↓ more');
  return drawPane({
    width,
    height: rows.length + 2,
    title: span(title, 'strong'),
    border,
    rows,
    extent: pager.extent,
    caption,
  });
};
