import { createInterface } from 'node:readline';
import { Failure } from '../platform/errors.ts';
import { cliPath } from '../platform/paths.ts';

export type PracticeProcess = {
  pid: number;
  /** Resolves when it has ended, whoever ended it. */
  ended: Promise<void>;
  /** Lets it remove its instance file, which a kill on Windows would not. */
  stop: () => Promise<void>;
};

export type PracticeOptions = {
  models?: string[];
  policy?: string;
  /** Its whole environment. The default is ours. */
  env?: NodeJS.ProcessEnv;
  /** Gets each line that it prints while loading. */
  onProgress?: (line: string) => void;
  /** Ends it while it is still loading, when it is too busy to notice anything gentler. */
  signal?: AbortSignal;
};

/** Starts a practice host that ends when this process does. Resolves when it answers, or throws its Failure. */
export const startPracticeProcess = async (options: PracticeOptions = {}): Promise<PracticeProcess> => {
  const { models = [], policy, env, onProgress, signal } = options;
  const words = [
    'practice',
    '--json',
    ...(policy ? [`--policy=${policy}`] : []),
    ...(models.length > 0 ? ['--', ...models] : []),
  ];
  const { execa } = await import('execa');
  const child = execa(process.execPath, [cliPath(), ...words], {
    env,
    extendEnv: env === undefined,
    stdin: 'ignore',
    // It ends by itself when this channel closes, and tidies up first.
    ipc: true,
    cleanup: false,
    buffer: false,
    reject: false,
  });
  const ended = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  const stop = (): Promise<void> => {
    if (child.connected) child.disconnect();
    return ended;
  };
  const abandon = (): boolean => child.kill('SIGKILL');
  if (signal?.aborted) abandon();
  signal?.addEventListener('abort', abandon);
  let printed = '';
  let lastMessage = '';
  if (child.stderr) {
    createInterface(child.stderr).on('line', (line) => {
      lastMessage = line;
      onProgress?.(line);
    });
  }
  return new Promise((resolve, reject) => {
    child.stdout?.setEncoding('utf8').on('data', (text) => {
      printed += text;
      if (!child.pid || !printed.startsWith('{"ready":true')) return;
      signal?.removeEventListener('abort', abandon);
      resolve({ pid: child.pid, ended, stop });
    });
    child.once('error', reject).once('close', () => {
      const { error = 'practice_failed', message = `The practice host ended while starting. ${lastMessage}` } =
        printed.endsWith('}\n') ? JSON.parse(printed) : {};
      reject(new Failure(error, message));
    });
  });
};
