import { redraw } from '../shell/store.ts';

const CONTEXT_ROWS = 4;
let made = 0;

/** How far a document is scrolled. Its length is known once Ink has laid it out. */
export class Scroll {
  readonly id = made++;
  top = 0;
  height = 1;
  total = 0;
  #hasStarted = false;
  /** Moves that came before its length was known. */
  #early: number[] | undefined = [];

  get unread(): number {
    return Math.max(0, this.total - this.top - this.height);
  }

  move(rows: number): void {
    if (rows !== 0) this.#early?.push(rows);
    this.top = Math.max(0, Math.min(this.top + rows, this.total - this.height));
  }

  /** Returns the first row in view. */
  fitTo(height: number): number {
    this.height = height;
    this.move(0);
    return this.top;
  }

  /** Brings a row into view, the first time that it is called. */
  startAt(row: number): void {
    if (this.#hasStarted) return;
    this.#hasStarted = true;
    if (row >= this.height - CONTEXT_ROWS) this.top = Math.max(0, row - CONTEXT_ROWS);
  }

  measured(total: number): void {
    const mattered = Math.max(total, this.total) > this.height;
    if (total !== this.total && mattered) redraw();
    this.total = total;
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const rows of early) this.move(rows);
  }
}
