import { asFailure } from '../../platform/errors.ts';
import { FormView } from '../components/form-view.tsx';
import { TextField } from '../text/text-field.ts';
import { openDialog, redraw } from './store.ts';

export type Field = { name: string; hint?: string; value?: string; options?: string[] };

export type Form<Result> = {
  title: string;
  fields: Field[];
  submit: string;
  /** Turns what was typed into the result. What it throws is shown, and the form stays open. */
  read: (values: Record<string, string>) => Result | Promise<Result>;
};

/** Resolves with undefined when the person leaves it. */
export const fillIn = <Result,>({ title, fields, submit, read }: Form<Result>): Promise<Result | undefined> =>
  new Promise((resolve) => {
    const inputs = fields.map((field) => ({ ...field, text: new TextField(field.value ?? field.options?.[0]) }));
    let at = 0;
    let problem = '';
    let isSending = false;

    const finish = (result?: Result): void => {
      close();
      resolve(result);
    };
    const send = async (): Promise<void> => {
      if (isSending) return;
      [isSending, problem] = [true, ''];
      try {
        finish(await read(Object.fromEntries(inputs.map(({ name, text }) => [name, text.text]))));
      } catch (error) {
        problem = asFailure(error).message;
        redraw();
      }
      isSending = false;
    };
    const move = (step: number): void => {
      at = (at + step + inputs.length) % inputs.length;
    };
    const press = (key: string): void => {
      const input = inputs[at];
      if (!input?.options) input?.text.press(key);
      else if (['left', 'right', 'space'].includes(key)) {
        const next = input.options.indexOf(input.text.text) + (key === 'left' ? -1 : 1);
        input.text = new TextField(input.options.at(next % input.options.length));
      }
    };

    const close = openDialog({
      render: (size) => <FormView {...size} title={title} inputs={inputs} focus={at} problem={problem} />,
      typing: { press, insert: (text) => !inputs[at]?.options && inputs[at]?.text.insert(text) },
      bindings: () => [
        {
          keys: ['enter'],
          label: at < inputs.length - 1 ? 'next' : submit,
          help: '',
          moves: at < inputs.length - 1,
          run: () => (at < inputs.length - 1 ? move(1) : send()),
        },
        {
          keys: ['tab', 'down'],
          label: 'field',
          help: '',
          moves: true,
          when: () => inputs.length > 1,
          run: () => move(1),
        },
        { keys: ['shift+tab', 'up'], help: '', moves: true, run: () => move(-1) },
        { keys: ['escape'], label: 'cancel', help: '', moves: true, run: () => finish() },
      ],
      speak: () => [title, inputs[at]?.hint ?? '', `${inputs[at]?.name}: ${inputs[at]?.text.text}`, problem],
    });
  });
