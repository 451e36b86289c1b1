import { Dialog } from '../components/dialog.tsx';
import { panelOf } from '../panels/document-panel.tsx';
import type { Content } from '../panels/panel.ts';
import type { Tone } from '../text/theme.ts';
import { Answers, type Choice } from './answers.ts';
import { type Binding, moving } from './keys.ts';
import { scrollKeys } from './pane-keys.ts';
import { openDialog, type Typing } from './store.ts';

export type Question<Value> = {
  title: string;
  body: Content;
  /** Enter takes the first until the person moves, so it is the safe one. */
  choices: Choice<Value>[];
  tone?: Tone;
  /** What Esc is called. */
  leave?: string;
  /** For one that the person did not open: a key meant for something else must not answer it. */
  isUnexpected?: boolean;
  /** Closes it unanswered. */
  signal?: AbortSignal;
};

/** Shows something that can be scrolled, and resolves with the choice, or with undefined when it is left. */
export const choose = <Value,>(question: Question<Value>): Promise<Value | undefined> =>
  new Promise((resolve) => {
    const { title, body, choices, tone = 'accent', leave = 'cancel' } = question;
    const panel = panelOf(body);
    const move = (rows: number): void => panel.move(rows);
    const finish = (value?: Value): void => {
      close();
      resolve(value);
    };
    const answers = choices.length > 0 ? new Answers(choices, question.isUnexpected ?? false, finish) : undefined;
    const bindings = (): Binding[] => {
      const { filter } = panel;
      // The Enter that ends a filter may come twice.
      if (filter?.typing) return filter.bindings(move).map((key) => ({ ...key, run: held(key.run) }));
      const [own, given] = [panel.bindings?.(true) ?? [], answers?.bindings() ?? []];
      const isPanels = ({ keys }: Binding): boolean =>
        !answers?.isPicked && keys[0] === 'enter' && own.some((key) => key.keys.includes('enter'));
      return [
        ...given.filter((key) => !isPanels(key) && key.keys[0] !== 'tab'),
        // They are also what a sentence is made of, so they count as stray.
        ...own.map((key) => ({ ...key, run: held(key.run) })),
        ...given.filter((key) => key.keys[0] === 'tab'),
        ...moving([
          {
            keys: ['/'],
            label: 'filter',
            help: '',
            when: () => filter !== undefined,
            run: held(() => filter?.start()),
          },
          {
            keys: ['escape'],
            label: 'clear the filter',
            help: '',
            when: () => Boolean(filter?.text),
            run: () => filter?.clear(),
          },
          { keys: ['escape', 'q', ...(answers ? [] : ['?', 'enter'])], label: leave, help: '', run: () => finish() },
        ]),
        ...scrollKeys({ move, page: () => panel.page() }),
      ];
    };
    const held =
      (run: Binding['run']): Binding['run'] =>
      (key): unknown => {
        answers?.hold();
        return run(key);
      };
    const close = openDialog({
      bindings,
      get typing(): Typing | undefined {
        return panel.filter?.typing;
      },
      onStray: () => answers?.hold(),
      render: (size) => <Dialog {...size} title={title} tone={tone} panel={panel} buttons={answers?.buttons()} />,
      speak: () => [title, panel.speak()],
    });
    question.signal?.addEventListener('abort', () => finish());
  });

/** No is the default. */
export const confirm = async (
  title: string,
  body: Content,
  yes: string,
  { isUnexpected = false } = {},
): Promise<boolean> => {
  const choices = [
    { key: 'n', label: 'No', value: false },
    { key: 'y', label: yes, value: true },
  ];
  return (await choose({ title, body, choices, tone: 'warning', isUnexpected })) ?? false;
};
