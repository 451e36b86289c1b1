import { Failure } from '../../platform/errors.ts';

/** One piece of work at a time, first come first served, as on Revit's main thread. */
export class Queue {
  /** What holds the turn, in words that follow "The practice host is". */
  doing: string | undefined;
  readonly #waiting = new Set<() => void>();

  /** Work that has not started after `startTimeoutS` is dropped for good, with `revit_busy`. */
  async take<T>(doing: string, startTimeoutS: number, work: () => Promise<T>): Promise<T> {
    if (this.doing !== undefined) await this.#wait(startTimeoutS);
    this.doing = doing;
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.doing = undefined;
    }
  }

  #wait(seconds: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#waiting.delete(start);
        const message = `The practice host is ${this.doing}, so this did not start within ${seconds} s and was dropped. Send it again later.`;
        reject(new Failure('revit_busy', message, { outcome: 'not_run' }));
      }, seconds * 1000);
      const start = (): void => {
        this.#waiting.delete(start);
        clearTimeout(timer);
        resolve();
      };
      this.#waiting.add(start);
    });
  }
}
