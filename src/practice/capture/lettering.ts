import type { Rgb } from '../model/data.ts';
import type { Canvas } from './canvas.ts';

/** The words of a text in the capitals that can be drawn. Accents are dropped, and words in other scripts left out. */
export const drawableWords = (text: string): string[] =>
  text
    .toUpperCase()
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .split(/\s+/)
    .filter((word) => word && [...word].every((letter) => letter in STROKES));

export const textWidth = (text: string, height: number): number =>
  (text.length * ADVANCE - 1.7) * (height / 6) * NARROWING;

/** Writes from `left`, standing on the row `base`. */
export const write = (
  canvas: Canvas,
  text: string,
  left: number,
  base: number,
  height: number,
  color: Rgb,
  extraWeight = 0,
): void => {
  const unit = height / 6;
  for (const [index, letter] of [...text].entries()) {
    for (const stroke of STROKES[letter]?.split(' ') ?? []) {
      const column = (at: number): number =>
        Math.round(left + (index * ADVANCE + Number(stroke[at])) * unit * NARROWING);
      const row = (at: number): number => Math.round(base - Number(stroke[at + 1]) * unit);
      for (let at = 2; at < stroke.length; at += 2) {
        canvas.line(
          [column(at - 2), row(at - 2), Infinity],
          [column(at), row(at), Infinity],
          color,
          Math.max(2, Math.round(height / 8)) + extraWeight,
        );
      }
    }
  }
};

const ADVANCE = 6;
const NARROWING = 0.88;

/** Each letter's strokes, as pairs of digits on a grid that is 4 wide and 6 high. */
const STROKES: Record<string, string> = {
  A: '002640 1232',
  B: '00063645443303 3342413000',
  C: '4536160501103041',
  D: '00062644422000',
  E: '46060040 0333',
  F: '460600 0333',
  G: '45361605011030414323',
  H: '0006 4046 0343',
  I: '2026 1030 1636',
  J: '4641301001',
  K: '0006 4602 1340',
  L: '060040',
  M: '0006224640',
  N: '00064046',
  O: '100105163645413010',
  P: '00063645443303',
  Q: '100105163645413010 2240',
  R: '00063645443303 2340',
  S: '453616050413334241301001',
  T: '0646 2620',
  U: '060110304146',
  V: '062046',
  W: '0610243046',
  X: '0046 0640',
  Y: '062346 2320',
  Z: '06460040',
  0: '100105163645413010 2323',
  1: '152620 1030',
  2: '05163645440040',
  3: '05163645443323 334241301001',
  4: '30360242',
  5: '460604344341301001',
  6: '36160501103041423303',
  7: '064610',
  8: '13040516364544331302011030414233',
  9: '10304145361605041343',
  '-': '1333',
  _: '0040',
  '.': '2020',
  ',': '2110',
  ':': '2121 2424',
  '/': '1036',
  '(': '36242230',
  ')': '16242210',
  '+': '0343 2125',
  '&': '4004162635020110204243',
  "'": '2624',
  '#': '1016 3036 0242 0444',
};
