// RevitDevTool's hosts register nowhere: the name of the pipe is all there is to find them by.
import { lstatSync, readdirSync } from 'node:fs';
import os from 'node:os';
import { errorMessage, Failure } from '../platform/errors.ts';
import { isWindows, pipePath } from '../platform/paths.ts';

export type DevtoolsPipe = { pipe: string; app: string; version: string; pid: number; practice: boolean };

/** In a call's `_meta`: our id for it, under which the practice host records the run. */
export const REQUEST_ID_META = 'pyrevit-tui/requestId';

const NAME = /^DevToolsMcp_([\p{L}\p{N}_]+)_([^_]+)_(\d{1,10})$/iu;
const SOCKET_PREFIX = 'CoreFxPipe_';

export const parseDevtoolsPipe = (pipe: string): DevtoolsPipe | undefined => {
  const [, app, version, pid] = pipe.match(NAME) ?? [];
  if (!app || !version) return undefined;
  return { pipe, app, version, pid: Number(pid), practice: app.toLowerCase() === 'practice' };
};

export const practiceDevtoolsPipe = (pid: number): string => `DevToolsMcp_Practice_1_${pid}`;

/** Opens none of them, and does not ask whether their processes live. */
export const listDevtoolsPipes = (): DevtoolsPipe[] => listPipes().flatMap((name) => parseDevtoolsPipe(name) ?? []);

/** Tells a socket from an earlier one of its name. Empty on Windows, where even a stat would take a connection. */
export const pipeBirth = (pipe: string): string =>
  isWindows ? '' : String(lstatSync(pipePath(pipe), { throwIfNoEntry: false })?.mtimeMs);

const listPipes = (): string[] => {
  try {
    if (isWindows) return readdirSync(pipePath(''));
    return readdirSync(os.tmpdir()).flatMap((name) =>
      name.startsWith(SOCKET_PREFIX) ? name.slice(SOCKET_PREFIX.length) : [],
    );
  } catch (error) {
    throw new Failure(
      'pipe_error',
      `The pipes of this computer cannot be listed (${errorMessage(error)}), so no RevitDevTool host can be found. Use the desktop session that runs Revit.`,
      { outcome: 'not_sent' },
    );
  }
};
