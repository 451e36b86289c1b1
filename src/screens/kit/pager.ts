import type { Line } from './line.ts';
import { wrap } from './wrap.ts';

/** An array of lines, or something that makes them on demand. `start` is a line to bring into view. */
export type Lines = { length: number; at: (index: number) => Line | undefined; start?: number };

type Place = { line: number; row: number };

const CONTEXT_ROWS = 4;

/** A window on wrapped text. Only the lines in view are ever wrapped, so the length of the text costs nothing. */
export class Pager {
  #lines: Lines = [];
  #top: Place = { line: 0, row: 0 };
  #width = 80;
  #height = 1;
  #bottomLine = 0;
  readonly #wrapped = new Map<number, Line[]>();

  constructor(lines: Lines = []) {
    this.show(lines);
  }

  get lines(): Lines {
    return this.#lines;
  }

  get height(): number {
    return this.#height;
  }

  /** The part that the last `view` showed, as fractions of the whole. */
  get extent(): [from: number, to: number] {
    const total = Math.max(1, this.#lines.length);
    return [
      (this.#top.line + (this.#top.row > 0 ? 0.5 : 0)) / total,
      this.#lines.length ? this.#bottomLine / total : 1,
    ];
  }

  show(lines: Lines, { keepPlace = false } = {}): void {
    this.#lines = lines;
    this.#wrapped.clear();
    if (!keepPlace) this.#top = { line: Math.max(0, (lines.start ?? 0) - CONTEXT_ROWS), row: 0 };
  }

  scroll(rows: number): void {
    if (Number.isFinite(rows)) this.#top = this.#moved(this.#top, rows);
    else this.#top = { line: rows > 0 ? this.#lines.length : 0, row: 0 };
  }

  view(width: number, height: number): Line[] {
    if (width !== this.#width || this.#wrapped.size > height * 4) this.#wrapped.clear();
    this.#width = width;
    this.#height = height;
    let rows = this.#rowsFromTop();
    if (rows.length < height) {
      this.#top = this.#moved({ line: this.#lines.length, row: 0 }, -height);
      rows = this.#rowsFromTop();
    }
    return rows;
  }

  #rowsFromTop(): Line[] {
    const rows: Line[] = [];
    let index = this.#top.line;
    for (; index < this.#lines.length && rows.length < this.#height; index++) {
      rows.push(...this.#rowsOf(index).slice(index === this.#top.line ? this.#top.row : 0));
    }
    this.#bottomLine = rows.length > this.#height ? index - 0.5 : index;
    return rows.slice(0, this.#height);
  }

  #moved(from: Place, rows: number): Place {
    let { line } = from;
    let row = from.row + rows;
    while (row < 0 && line > 0) row += this.#rowsOf(--line).length;
    while (line < this.#lines.length && row >= this.#rowsOf(line).length) row -= this.#rowsOf(line++).length;
    return { line, row: Math.max(0, row) };
  }

  #rowsOf(index: number): Line[] {
    const rows = this.#wrapped.get(index) ?? wrap(this.#lines.at(index) ?? [], this.#width);
    this.#wrapped.set(index, rows);
    return rows;
  }
}
