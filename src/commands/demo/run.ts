import { setTimeout as sleep } from 'node:timers/promises';
import { startPracticeProcess } from '../../pipe/practice-process.ts';
import type { ConsoleOptions } from '../../screens/open.ts';
import type { Audience } from './audience.ts';
import { enterThrowawayHome } from './home.ts';
import { STORY } from './story.ts';

const STOP_MS = 3000;
const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

const stops: (() => Promise<void>)[] = [];

export const runDemo = async (options: ConsoleOptions, hasTerminal: boolean): Promise<void> => {
  process.once('exit', enterThrowawayHome());
  for (const [signal, code] of Object.entries(SIGNAL_EXITS)) process.on(signal, () => void end(code));
  try {
    if (hasTerminal) await (await import('./in-console.ts')).tellInConsole(options, play);
    else await (await import('./as-text.ts')).tellAsText(play);
  } finally {
    await stopAll();
  }
  process.exit();
};

const play = async ({ say, afterStep }: Audience): Promise<void> => {
  say('Starting the practice host: real Python on a sample building. It is not Revit.');
  const loading = new AbortController();
  const host = startPracticeProcess({ signal: loading.signal });
  const agent = import('./agent.ts').then(({ connectAgent }) => connectAgent());
  stops.push(
    async () => loading.abort(),
    async () => (await host).stop(),
    async () => (await agent).close(),
  );
  const [{ call }] = await Promise.all([agent, host]);
  for (const { says, tool, input } of STORY) {
    say(says);
    await call(tool, input);
    await afterStep();
  }
};

/** They would end with this process anyway, but could then write to the home after it is deleted. */
const stopAll = (): Promise<unknown> => Promise.race([Promise.allSettled(stops.map((stop) => stop())), sleep(STOP_MS)]);

const end = async (code: number): Promise<void> => {
  await stopAll();
  process.exit(code);
};
