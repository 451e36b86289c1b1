import { once } from 'node:events';
import { lstatSync } from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, errorMessage, Failure } from '../platform/errors.ts';
import { loadWin32 } from '../platform/load-win32.ts';
import { isWindows, pipePath } from '../platform/paths.ts';
import { isAlive } from '../platform/processes.ts';

/** A pipe, and the process that must be serving it. */
export type PipeServer = { pipe: string; pid: number; tag: string };

// Held by another client, or between two connections.
const NOT_FREE = ['EBUSY', 'ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'EAGAIN'];
const MAX_RETRY_DELAY_MS = 25;

/**
 * Opens the pipe, having checked who serves it; nothing has been written. Every failure is a `not_sent`.
 * Finish with `destroy()`: Windows pipes have no half-close, so `end()` loses the reply.
 */
export const connectPipe = async (
  server: PipeServer,
  { signal, timeoutMs = 1000 }: { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<net.Socket> => {
  const deadline = performance.now() + timeoutMs;
  for (let delay = 1; ; delay = Math.min(delay * 2, MAX_RETRY_DELAY_MS)) {
    signal?.throwIfAborted();
    try {
      return isWindows ? openWindowsPipe(server) : await openSocket(server);
    } catch (error) {
      if (error instanceof Failure) throw error;
      if (!isAlive(server.tag)) throw notSent('no_revit', `Process ${server.pid} has exited. Start it again.`);
      if (!NOT_FREE.includes(errorCode(error) ?? '') || performance.now() >= deadline) throw explain(error, server);
    }
    await sleep(delay);
  }
};

export const pipeExists = (pipe: string): boolean =>
  isWindows
    ? loadWin32().pipeExists(pipePath(pipe))
    : lstatSync(pipePath(pipe), { throwIfNoEntry: false })?.isSocket() === true;

const openWindowsPipe = ({ pipe, pid, tag }: PipeServer): net.Socket =>
  loadWin32().openPipe(pipePath(pipe), (serverPid) => {
    if (serverPid !== pid || !isAlive(tag))
      throw wrongServer(pipe, `is served by process ${serverPid}, not by the host`);
  });

const openSocket = async ({ pipe, tag }: PipeServer): Promise<net.Socket> => {
  const file = pipePath(pipe);
  const stats = lstatSync(file);
  if (stats.uid !== process.getuid?.() || !stats.isSocket()) throw wrongServer(pipe, 'is not a socket of this user');
  const socket = net.connect(file);
  await once(socket, 'connect');
  if (isAlive(tag)) return socket;
  // A host that was started again under the same pid serves the same name.
  socket.destroy();
  throw new Error(`${pipe} has another server now`);
};

const wrongServer = (pipe: string, problem: string): Failure =>
  notSent('wrong_pipe_server', `The pipe ${pipe} ${problem}, so nothing was sent. End that program and restart Revit.`);

const explain = (error: unknown, { pipe }: PipeServer): Failure => {
  const code = errorCode(error) ?? '';
  if (NOT_FREE.includes(code)) {
    const cause = 'another program is using it, or a run is waiting for Keep/Discard';
    return notSent(
      'revit_busy',
      `The pipe ${pipe} did not take a connection: ${cause}. Look at Revit, then send it again.`,
    );
  }
  return code === 'EACCES'
    ? notSent(
        'pipe_denied',
        `Access to ${pipe} is denied. It admits only the account that runs Revit, and never an SSH logon. Use that desktop session, with both programs elevated or neither.`,
      )
    : notSent('pipe_error', `The pipe ${pipe} could not be opened (${errorMessage(error)}). Run: pyrevit-tui doctor`);
};

const notSent = (type: string, message: string): Failure => new Failure(type, message, { outcome: 'not_sent' });
