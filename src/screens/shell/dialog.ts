import { count } from '../../platform/text.ts';
import { type Line, muted, span } from '../kit/line.ts';
import { type Lines, Pager } from '../kit/pager.ts';
import { drawPane, padded, type Size } from '../kit/pane.ts';
import type { Style } from '../kit/theme.ts';
import { wrap } from '../kit/wrap.ts';
import { Answers, type Choice } from './answers.ts';
import { scrollKeys } from './pane-keys.ts';
import { readOut } from './speech.ts';
import { type Layer, openDialog } from './store.ts';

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
// Any less of the screen behind is only scraps of border.
const MARGINS = 12;

/** Shows text that can be scrolled, and resolves with the choice, or with undefined when it is left. */
export const choose = <Value>(question: Question<Value>): Promise<Value | undefined> =>
  new Promise((resolve) => {
    const { title, body, choices, border = 'accent', leave = 'cancel' } = question;
    const pager = new Pager(body);
    const finish = (value?: Value): void => {
      close();
      resolve(value);
    };
    const answers = choices.length > 0 ? new Answers(choices, question.isUnexpected ?? false, finish) : undefined;
    const close = openDialog({
      bindings: () => [
        ...(answers?.bindings() ?? []),
        {
          keys: ['escape', 'q', ...(answers ? [] : ['?', 'enter'])],
          label: leave,
          help: '',
          moves: true,
          run: () => finish(),
        },
        ...scrollKeys({ move: (rows) => pager.scroll(rows), page: () => Math.max(1, pager.height - 1) }),
      ],
      onStray: () => answers?.hold(),
      draw: (size) => drawDialog(size, { title, border, pager, foot: answers?.draw() }),
      speak: () => [title, readOut(pager)],
    } satisfies Layer);
    question.signal?.addEventListener('abort', () => finish());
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

export const dialogWidth = (available: number): number => (available < WIDEST + MARGINS ? available : WIDEST);

const drawDialog = (
  size: Size,
  { title, border, pager, foot }: { title: string; border: Style; pager: Pager; foot?: Line },
): Line[] => {
  const width = dialogWidth(size.width);
  const buttons = foot ? [[], ...wrap(foot, width - 4)] : [];
  const text = pager.view(width - 4, Math.max(1, size.height - 2 - buttons.length));
  const rows = padded([...text, ...buttons]);
  const unread = Math.ceil(pager.lines.length * (1 - pager.extent[1]) - 0.01);
  const caption = unread > 0 && (foot ? span(`↓ ${count(unread, 'more line')} to read`, 'person') : muted('↓ more'));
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
