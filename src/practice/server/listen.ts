import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { removeFile } from '../../platform/files.ts';
import { isWindows, pipePath } from '../../platform/paths.ts';

/** Serves the pipe until this process exits. Connections arrive paused. Outside Windows the socket is the user's alone. */
export const listenOnPipe = async (name: string, onConnection: (socket: Socket) => void): Promise<void> => {
  const server = createServer({ pauseOnConnect: true }, (socket) => onConnection(socket.on('error', () => {})));
  const file = pipePath(name);
  if (isWindows) server.listen(file);
  else {
    // The name holds our pid, so a socket that is there already is a dead process's.
    removeFile(file);
    const mask = process.umask(0o077);
    server.listen(file);
    process.umask(mask);
    process.on('exit', () => removeFile(file));
  }
  await once(server, 'listening');
};
