// A question's answers, and what keeps a key that was meant for something else from giving one.
import { chip, joined, toned, type Words } from '../text/words.ts';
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

  /** Another than the safe choice waits for Enter. */
  get isPicked(): boolean {
    return this.#at > 0;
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
      { keys: ['tab', 'right', 'left'], help: '', when: (): boolean => !this.#hold, run: turn },
      {
        keys: ['enter'],
        label: picked?.label,
        help: '',
        when: (): boolean => !this.#hold,
        run: (): void => this.#give(picked?.value),
      },
    ];
  }

  buttons(): Words {
    const buttons = this.#choices.map(({ key, label }, index): Words => {
      if (!this.#isOpen(index)) return toned(`   ${label} `, 'faint');
      return index === this.#at ? chip(`${key} ${label}`, 'accent') : [toned(` ${key}`, 'heading'), ` ${label} `];
    });
    return joined([...buttons, this.isPicked && toned('Enter confirms', 'person')], '  ');
  }

  #isOpen(index: number): boolean {
    return !this.#hold || (index === 0 && !this.#isUnexpected);
  }
}
