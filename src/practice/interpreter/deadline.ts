const SIGINT = 2;

// Time for the script's `finally` blocks, before it is interrupted at every turn.
const CLEANUP_MS = 500;

/** Interrupts Python when a script's time is up. */
export class Deadline {
  #at = Number.POSITIVE_INFINITY;
  #hasFired = false;

  /** Pyodide polls the first element. Computing it on the spot needs no second thread. */
  readonly interruptBuffer: Int32Array = Object.create(Int32Array.prototype, {
    0: { get: (): number => (this.#shouldFire() ? SIGINT : 0), set: (): void => {} },
  });

  get hasPassed(): boolean {
    return performance.now() >= this.#at;
  }

  set(seconds: number): void {
    this.#at = performance.now() + seconds * 1000;
    this.#hasFired = false;
  }

  /** `time.sleep`, which Pyodide would spend in a busy loop. It ends early at the deadline. */
  sleep(seconds: number): void {
    const left = this.#at + (this.#hasFired ? CLEANUP_MS : 0) - performance.now();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.min(seconds * 1000, left + 1));
  }

  #shouldFire(): boolean {
    const late = performance.now() - this.#at;
    if (late < 0 || (this.#hasFired && late < CLEANUP_MS)) return false;
    this.#hasFired = true;
    return true;
  }
}
