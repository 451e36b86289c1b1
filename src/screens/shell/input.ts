// Tells keys from text. Terminals without bracketed paste, such as Windows' console host, send a paste as keys that
// all arrive at once, so several characters in one turn of the event loop are text and never commands.
import type { Key } from 'ink';

export type Input = { key: string } | { text: string };

const NAMED: [keyof Key, string][] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageup'],
  ['pageDown', 'pagedown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'escape'],
  ['tab', 'tab'],
  ['backspace', 'backspace'],
  ['delete', 'delete'],
];
// A key that is held down repeats faster than a busy machine reads it.
const HELD = /^(j+|k+|J+|K+)$/;
const HARMLESS = /^([jkJK]|up|down|left|right|page(up|down)|home|end|escape|backspace|delete|ctrl\+[cdu])$/;

/** One of Ink's events as our inputs. */
export const inputsOf = (text: string, key: Key): Input[] => {
  const name = NAMED.find(([flag]) => key[flag])?.[1];
  if (name) return [{ key: name === 'tab' && key.shift ? 'shift+tab' : name }];
  if (key.ctrl || key.meta) return [{ key: `${key.ctrl ? 'ctrl' : 'alt'}+${text}` }];
  if (text === '\n') return [{ key: 'enter' }];
  if (text === ' ') return [{ key: 'space' }];
  return [...text].length === 1 || HELD.test(text) ? [...text].map((character) => ({ key: character })) : [{ text }];
};

/** What arrived together. Beside anything else, a key that could act is part of a paste. */
export const sortOut = (together: Input[]): Input[] => {
  if (together.length === 1 || together.every((input) => 'key' in input && HARMLESS.test(input.key))) return together;
  if (together.some((input) => 'key' in input && input.key === 'ctrl+c')) return [{ key: 'ctrl+c' }];
  const textOf = (input: Input): string => {
    if ('text' in input) return input.text;
    return input.key === 'space' ? ' ' : [...input.key].length === 1 ? input.key : '';
  };
  return [{ text: together.map(textOf).join('') }];
};
