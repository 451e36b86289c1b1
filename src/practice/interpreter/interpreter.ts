import os from 'node:os';
import { createContext, Script } from 'node:vm';
import { errorMessage } from '../../platform/errors.ts';
import { isWindows } from '../../platform/paths.ts';
import { answerCall } from '../api/calls.ts';
import type { Guard } from '../guard/guard.ts';
import { guardError, type RunError } from '../guard/verdict.ts';
import { bootPython } from './boot.ts';
import { Deadline } from './deadline.ts';
import { reachRealFiles } from './real-files.ts';

export type ScriptJob = { script: string; inputsJson: string; engine: string; workspace?: string; timeout_s: number };

/** `resultJson` is null when the script set no result. */
export type ScriptOutcome = { resultJson: string | null; error: RunError | null };

export type PythonFacts = { python: string; sys_version: string };

type Runner = {
  connect: (answer: (request: string) => string, sleep: (seconds: number) => void, machine: string) => string;
  run: (job: string) => string;
  describe_face: () => string;
};

// How long past its deadline a script may stay inside one call, before Python itself is thrown away.
const HARD_STOP_MS = 5000;

const watched = { script: new Script('work()'), context: createContext({}) };

/** One CPython, which keeps its modules from run to run as Revit's engines do. */
export class Interpreter {
  readonly facts: PythonFacts;
  /** True once it was stopped by force or has crashed. It must not be used again. */
  isBroken = false;
  readonly #runner: Runner;
  readonly #deadline = new Deadline();
  readonly #forgetFiles: () => void;
  #guard: Guard | undefined;

  static async start(): Promise<Interpreter> {
    return new Interpreter(await bootPython());
  }

  private constructor(pyodide: Awaited<ReturnType<typeof bootPython>>) {
    this.#runner = pyodide.pyimport('_practice.runner');
    this.#forgetFiles = reachRealFiles(pyodide);
    const machine = { isWindows, cwd: process.cwd(), temp: os.tmpdir(), home: os.homedir(), environment: process.env };
    const answer = (request: string): string => (this.#guard ? answerCall(this.#guard, request) : 'null');
    this.facts = JSON.parse(
      this.#runner.connect(answer, (seconds) => this.#deadline.sleep(seconds), JSON.stringify(machine)),
    );
    pyodide.setInterruptBuffer(this.#deadline.interruptBuffer);
  }

  /** The simulated types and their members, as JSON. */
  describeFace(): string {
    return this.#runner.describe_face();
  }

  run(guard: Guard, job: ScriptJob): ScriptOutcome {
    const timeout = (traceback: string | null = null): ScriptOutcome => {
      const message = `The script was stopped at its time limit of ${job.timeout_s} s. Do less, or raise timeout_s.`;
      return { resultJson: null, error: { type: 'timeout', message, traceback } };
    };
    this.#guard = guard;
    this.#deadline.set(job.timeout_s);
    try {
      watched.context.work = (): string =>
        this.#runner.run(
          JSON.stringify({ ...job, document: guard.document.key, python: guard.application.rehearsal.python }),
        );
      const limit = Math.ceil(job.timeout_s * 1000) + HARD_STOP_MS;
      const outcome: ScriptOutcome = JSON.parse(watched.script.runInContext(watched.context, { timeout: limit }));
      this.#forgetFiles();
      return this.#deadline.hasPassed ? timeout(outcome.error?.traceback) : outcome;
    } catch (error) {
      this.isBroken = true;
      guard.warnings.add('Python was restarted, so imported modules, event handlers and AppDomain data are gone.');
      if (this.#deadline.hasPassed) return timeout();
      return { resultJson: null, error: guardError('engine_error', `Python crashed: ${errorMessage(error)}`) };
    } finally {
      this.#deadline.set(Number.POSITIVE_INFINITY);
      this.#guard = undefined;
    }
  }
}
