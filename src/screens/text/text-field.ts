import type { Words } from './words.ts';
import { widthOf } from './wrap.ts';

const LONGEST = 10_000;

/** One line of text that a person edits. */
export class TextField {
  #before: string[];
  #after: string[] = [];

  constructor(text: string = '') {
    this.#before = charactersOf(text);
  }

  get text(): string {
    return this.#before.join('') + this.#after.join('');
  }

  insert(text: string): void {
    const oneLine = text.replace(/^[\r\n]+|[\r\n]+$/g, '').replace(/[\r\n\t]+/g, ' ');
    this.#before.push(...charactersOf(oneLine.slice(0, Math.max(0, LONGEST - this.text.length))));
  }

  press(key: string): void {
    if (key === 'backspace') this.#before.pop();
    else if (key === 'delete') this.#after.shift();
    else if (key === 'left') this.#after.unshift(...this.#before.splice(-1));
    else if (key === 'right') this.#before.push(...this.#after.splice(0, 1));
    else if (key === 'home' || key === 'ctrl+a') this.#after.unshift(...this.#before.splice(0));
    else if (key === 'end' || key === 'ctrl+e') this.#before.push(...this.#after.splice(0));
    else if (key === 'ctrl+u') this.#before = [];
    else if (key === 'ctrl+w') this.#before = charactersOf(this.#before.join('').replace(/\S*\s*$/, ''));
    else if (key === 'space') this.insert(' ');
    else if ([...key].length === 1) this.insert(key);
  }

  /** With its cursor, which is kept in view. */
  shownIn(width: number): Words {
    const before = this.#before.slice(-width);
    while (before.length > 0 && widthOf(before) > width - 3) before.shift();
    const cursor = { text: this.#after[0] ?? ' ', tone: 'ink', ground: 'accent' } as const;
    return [before.join(''), cursor, this.#after.slice(1, width).join('')];
  }
}

const charactersOf = (text: string): string[] =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
