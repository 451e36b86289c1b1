const SIGINT = 2;

// Time for the script's `finally` blocks, before the second signal.
const CLEANUP_MS = 500;

/** Signals Python when a script's time is up. See python/timeout.py. */
export class Deadline {
  #at = Number.POSITIVE_INFINITY;
  #signalsDue: number[] = [];

  /** Pyodide polls the first element. Computing it on the spot needs no second thread. */
  readonly interruptBuffer: Int32Array = Object.create(Int32Array.prototype, {
    0: { get: (): number => (this.#untilSignal() <= 0 && this.#signalsDue.shift() ? SIGINT : 0), set: (): void => {} },
  });

  get hasPassed(): boolean {
    return performance.now() >= this.#at;
  }

  set(seconds: number): void {
    this.#at = performance.now() + seconds * 1000;
    this.#signalsDue = [this.#at, this.#at + CLEANUP_MS];
  }

  /** `time.sleep`, which Pyodide would spend in a busy loop. It ends early for a signal. */
  sleep(seconds: number): void {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.min(seconds * 1000, this.#untilSignal() + 1));
  }

  #untilSignal(): number {
    return (this.#signalsDue[0] ?? Number.POSITIVE_INFINITY) - performance.now();
  }
}
