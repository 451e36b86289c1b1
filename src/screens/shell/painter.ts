// Ink lays a frame out cell by cell, which for a full window takes longer than a key takes to repeat. Ours are already
// lines of the right width, so those that changed are written as they are.
import { type Line, serialize, widthOf } from '../kit/line.ts';
import type { Size } from '../kit/pane.ts';
import type { Theme } from '../kit/theme.ts';

// One update, with wrapping off: a terminal that takes a character for wider than we do spoils one row at most.
const BEGIN = '\x1b[?2026h\x1b[?7l';
const END = '\x1b[?7h\x1b[?2026l';
const CLEAR = '\x1b[2J';
const CLEAR_REST = '\x1b[K';

export class Painter {
  #rows: string[] = [];

  /** What to write to turn the last frame into this one: nothing, when they are the same. */
  paint(frame: Line[], size: Size, theme: Theme): string {
    const before = this.#rows;
    this.#rows = Array.from({ length: size.height }, (_, index) => {
      const row = frame[index] ?? [];
      return serialize(row, theme) + (widthOf(row) < size.width ? CLEAR_REST : '');
    });
    const changes = this.#rows.map((row, index) => (row === before[index] ? '' : `\x1b[${index + 1}H${row}`)).join('');
    return changes && `${BEGIN}${before.length === 0 ? CLEAR : ''}${changes}${END}`;
  }
}
