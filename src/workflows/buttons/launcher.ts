// The fixed script.py that a click runs. It needs nothing of ours to be installed, so it holds a copy of values.py.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/paths.ts';
import { trace } from '../../platform/trace.ts';
import { withLock } from '../../platform/turns.ts';
import { type Button, listButtons, replaceLauncher } from './store.ts';

/** Raise it when buttons that are saved already must get a change too. */
export const LAUNCHER_REVISION = 2;

/** The files are joined, so the import between them is left out. */
export const launcherFor = (engine: Button['engine']): string =>
  (engine === 'cpython' ? '#! python3\n' : '') +
  ['frame/python/values.py', 'workflows/python/commits.py', 'workflows/python/button.py']
    .map((file) => readFileSync(packagePath('src', file), 'utf8').replace(/^from \.\.\.frame\..*\r?\n/m, ''))
    .join('\n\n');

/** Gives older buttons today's launcher. What a person approved stays, and so does a button that was edited by hand. */
export const upgradeButtons = async (): Promise<void> => {
  const outdated = (): Button[] =>
    listButtons().filter(({ edited, launcher }) => !edited && launcher < LAUNCHER_REVISION);
  try {
    if (outdated().length === 0) return;
    await withLock('buttons', () => {
      for (const button of outdated()) replaceLauncher(button, launcherFor(button.engine), LAUNCHER_REVISION);
    });
  } catch (error) {
    trace('Upgrading ribbon buttons', error);
  }
};
