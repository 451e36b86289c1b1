// Controls and invisible formatting characters: they can drive a terminal, or hide and reorder text.
const UNSAFE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\u115F\u1160\u3164\uFFA0]|[\u{E0100}-\u{E01EF}]|\u034F/gu;

/** Outside text made fit for a terminal. Line breaks and tabs stay; any other control is spelled out, not dropped. */
export const safeText = (text: string): string =>
  text.replaceAll('\r\n', '\n').replace(UNSAFE, (mark) => (mark === '\n' || mark === '\t' ? mark : spellOut(mark)));

/** The same on one line. */
export const safeLine = (text: string): string => safeText(text).replace(/[\n\t]+/g, ' ');

/** Escapes what JSON leaves raw but a terminal would act on. The value that it parses to is unchanged. */
export const safeJsonText = (json: string): string =>
  json.replace(UNSAFE, (mark) => (mark === '\n' ? mark : spellOut(mark)));

/** The same JSON in printable ASCII. */
export const asciiJsonText = (json: string): string => json.replace(/[^\n -~]/g, spellOut);

/** `count(2, 'door')` is "2 doors". */
export const count = (amount: number, one: string, many: string = `${one}s`): string =>
  `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? one : many}`;

const spellOut = (mark: string): string =>
  mark
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
