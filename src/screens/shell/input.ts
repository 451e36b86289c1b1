// Tells keys from text. Where a paste is not marked, as on Windows before Node 22.17, it comes as keys that arrive
// together. So do a quick hand's keys over Remote Desktop. Keys that arrive together may move about or pause
// agents, and never do anything else.
import type { Key } from 'ink';

export type Input = { key: string; onlyMoves?: boolean } | { text: string };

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
const CONTROLS: Record<string, string> = { '\r': 'enter', '\n': 'enter', '\t': 'tab', ' ': 'space' };
const CHARACTERS: Record<string, string> = { enter: '\n', tab: '\t', space: ' ' };
// There is no vowel among them, so they spell no word. Three digits in a row are a number or an id.
const MOVES = /^(?!.*\d{3})[jkhlgGJKz1-8[\]+=_!?\n\t-]*$/s;
const FEW_KEYS = 3;

/** The P key with and without Caps Lock, on Latin, Russian, Greek, Hebrew, Arabic, Thai and East Asian layouts. */
export const P_KEYS = [...'pPзЗπΠפحยㅔㅖｐＰ'];
/** It pauses and never resumes, and works while a field takes text. */
export const PAUSE_KEY = 'ctrl+p';

/** One of Ink's events as the names of keys. */
export const keysOf = (text: string, key: Key): string[] => {
  const name = NAMED.find(([flag]) => key[flag])?.[1];
  if (name === 'enter' && key.meta) return ['escape', name];
  if (name) return [name === 'tab' && key.shift ? 'shift+tab' : name];
  if (key.ctrl || key.meta) return [`${key.ctrl ? 'ctrl' : 'alt'}+${text}`];
  return Array.from(text.replaceAll('\r\n', '\n'), (character) => {
    const control = character < ' ' ? `ctrl+${String.fromCharCode(character.charCodeAt(0) + 96)}` : character;
    return CONTROLS[character] ?? control;
  });
};

export const areMoves = (keys: string[]): boolean => MOVES.test(textOf(keys));

/** What keys that arrived together amount to. `isTyping` is whether a field has the keyboard. */
export const sortOut = (together: string[], isTyping: boolean): Input[] => {
  if (together.includes('ctrl+c')) return [{ key: 'ctrl+c' }];
  // Esc with a key right behind it is the same bytes as that key with Alt, which nothing is bound to.
  const keys = isTyping ? together : together.flatMap((key) => (/^alt\+.$/.test(key) ? ['escape', key.slice(4)] : key));
  if (keys.length <= 1) return keys.map((key) => ({ key }));
  if (keys.includes(PAUSE_KEY))
    return [
      ...sortOut(
        keys.filter((key) => key !== PAUSE_KEY),
        isTyping,
      ),
      { key: PAUSE_KEY },
    ];
  if (isTyping) return asTyping(keys);
  if (areMoves(keys)) return keys.map(asMove);
  // Keys pile up while the machine is busy, which is no reason to lose a pause.
  const others = keys.filter((key) => !P_KEYS.includes(key));
  if (others.length < keys.length && areMoves(others)) return [...others.map(asMove), { key: PAUSE_KEY }];
  if (keys.length <= FEW_KEYS && P_KEYS.includes(keys.at(-1) ?? '') && !keys.includes('/')) return [{ key: PAUSE_KEY }];
  const filter = keys.indexOf('/');
  const isFilter = filter >= 0 && filter === keys.lastIndexOf('/') && areMoves(keys.slice(0, filter));
  if (isFilter && !/^[\d/\s]+$/.test(textOf(keys)))
    return [...keys.slice(0, filter + 1).map(asMove), ...asTyping(keys.slice(filter + 1))];
  return [{ text: textOf(keys) }];
};

/** Runs of characters, between the keys that edit. Only a last Enter or Tab is a key: the others are a paste's. */
const asTyping = (keys: string[]): Input[] => {
  const inputs: Input[] = [];
  for (const [index, key] of keys.entries()) {
    const text = index === keys.length - 1 && ['enter', 'tab'].includes(key) ? '' : characterOf(key);
    const last = inputs.at(-1);
    if (text && last && 'text' in last) last.text += text;
    else inputs.push(text ? { text } : asMove(key));
  }
  return inputs;
};

/** No paste holds an arrow, so that may do whatever it does alone. */
const asMove = (key: string): Input => ({ key, onlyMoves: !['left', 'right'].includes(key) });

const characterOf = (key: string): string => CHARACTERS[key] ?? (/^.$/su.test(key) ? key : '');

const textOf = (keys: string[]): string => keys.map(characterOf).join('');
