import { once } from 'node:events';
import { cliPath } from '../../platform/paths.ts';
import type { ConsoleOptions } from '../../screens/open.ts';

/** In a process of its own, because this one is already watching the user's real folders. */
export const restartAsDemo = async ({ theme, ascii, screenReader }: ConsoleOptions): Promise<void> => {
  // A read of ours that is still waiting would take the demo's keys on Windows.
  await once(process.stdin.destroy(), 'close');
  const flags = [theme && `--theme=${theme}`, ascii && '--ascii', screenReader && '--screen-reader'];
  const words = [cliPath(), 'demo', ...flags.filter((flag) => typeof flag === 'string')];
  const { execaSync } = await import('execa');
  const options = { stdio: 'inherit', windowsHide: false, reject: false } as const;
  process.exitCode = execaSync(process.execPath, words, options).exitCode ?? 1;
};
