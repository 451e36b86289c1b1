import { TextField } from '../text/text-field.ts';
import { muted, toned, type Words } from '../text/words.ts';
import { type Binding, moving } from './keys.ts';
import type { Typing } from './store.ts';

/** The words that a list is filtered by, and the field that they are typed in. */
export class Filter {
  readonly #onChange: (words: string) => void;
  #field: TextField | undefined;
  text = '';

  constructor(onChange: (words: string) => void) {
    this.#onChange = onChange;
  }

  /** Present while it takes text. */
  get typing(): Typing | undefined {
    const field = this.#field;
    if (!field) return undefined;
    const edit = (change: () => void): void => {
      change();
      this.#set(field.text);
    };
    return {
      press: (key): void => edit(() => field.press(key)),
      insert: (text): void => edit(() => field.insert(text)),
    };
  }

  start(): void {
    this.#field = new TextField(this.text);
  }

  clear(): void {
    this.#end('');
  }

  /** The only keys while it takes text. */
  bindings(move: (rows: number) => void): Binding[] {
    return moving([
      { keys: ['enter'], label: 'keep the filter', help: '', run: (): void => this.#end(this.text) },
      { keys: ['escape'], label: 'clear it', help: '', run: (): void => this.clear() },
      { keys: ['up', 'down'], help: '', run: (key): void => move(key === 'up' ? -1 : 1) },
    ]);
  }

  shownIn(width: number): Words {
    const words = this.#field?.shownIn(Math.floor(width)) ?? (this.text && toned(this.text, 'warning'));
    return words && [muted('/'), words];
  }

  #end(words: string): void {
    this.#field = undefined;
    this.#set(words);
  }

  #set(words: string): void {
    if (words === this.text) return;
    this.text = words;
    this.#onChange(words);
  }
}

/** Every word must be found, and one that starts with `!` must not. */
export const matchesWords = (filter: string, has: (word: string) => boolean): boolean =>
  filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => word === '' || word === '!' || (word.startsWith('!') ? !has(word.slice(1)) : has(word)));

export const matchesText = (filter: string, text: string): boolean => {
  const lowerCase = text.toLowerCase();
  return matchesWords(filter, (word) => lowerCase.includes(word));
};
