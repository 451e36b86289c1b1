// A question's answers, and what keeps a key that was meant for something else from giving one.
import { chip, join, type Line, line, span } from '../kit/line.ts';
import type { Binding } from './keys.ts';
import { redraw } from './store.ts';

export type Choice<Value> = { key: string; label: string; value: Value };

// Longer than the gaps in a sentence that is typed into the wrong window.
const HOLD_MS = 300;
const UNEXPECTED_HOLD_MS = 700;

/** The first choice is the safe one. In a question that opened by itself, another's key only picks it for Enter. */
export class Answers<Value> {
  readonly #choices: Choice<Value>[];
  readonly #isUnexpected: boolean;
  readonly #give: (value: Value | undefined) => void;
  #at = 0;
  #hold: NodeJS.Timeout | undefined;

  constructor(choices: Choice<Value>[], isUnexpected: boolean, give: (value: Value | undefined) => void) {
    this.#choices = choices;
    this.#isUnexpected = isUnexpected;
    this.#give = give;
    this.hold();
  }

  /** Goes back to the safe choice, and takes no other until the keyboard has been still for a moment. */
  hold(): void {
    const release = (): void => {
      this.#hold = undefined;
      redraw();
    };
    clearTimeout(this.#hold);
    this.#at = 0;
    this.#hold = setTimeout(release, this.#isUnexpected ? UNEXPECTED_HOLD_MS : HOLD_MS);
  }

  bindings(): Binding[] {
    const choices = this.#choices;
    const picked = choices[this.#at];
    const turn = (key: string): void => {
      this.#at = (this.#at + (key === 'left' ? choices.length - 1 : 1)) % choices.length;
    };
    const press = (index: number): void => {
      if (index > 0 && this.#isUnexpected) this.#at = index;
      else this.#give(choices[index]?.value);
    };
    return [
      ...choices.map(({ key, label }, index) => ({
        keys: [key],
        label,
        help: '',
        when: () => this.#isOpen(index),
        run: () => press(index),
      })),
      { keys: ['right', 'left', 'tab'], help: '', when: (): boolean => !this.#hold, run: turn },
      {
        keys: ['enter'],
        label: picked?.label,
        help: '',
        when: (): boolean => !this.#hold,
        run: (): void => this.#give(picked?.value),
      },
    ];
  }

  draw(): Line {
    const buttons = this.#choices.map(({ key, label }, index) => {
      if (!this.#isOpen(index)) return span(`   ${label} `, 'faint');
      return index === this.#at ? chip(`${key} ${label}`, 'accent') : line(span(` ${key}`, 'heading'), ` ${label} `);
    });
    return join([...buttons, this.#at > 0 && span('Enter confirms', 'person')], '  ');
  }

  #isOpen(index: number): boolean {
    return !this.#hold || (index === 0 && !this.#isUnexpected);
  }
}
