import type { Socket } from 'node:net';
import { practiceDevtoolsPipe } from '../../pipe/devtools.ts';
import { listenOnPipe } from '../server/listen.ts';
import type { PracticeHost } from '../server/state.ts';
import { Registry } from './registry.ts';

// As on the real host. Later connections wait unread.
const MAX_CONNECTIONS = 8;

/** Loads the saved toolset folders, and serves the DevToolsMcp pipe until this process exits. */
export const serveDevtools = async (host: PracticeHost): Promise<void> => {
  const registry = new Registry(host);
  // Broken settings must not keep the host from starting. A reload reports them.
  await registry.load().catch(() => {});
  const open = new Set<Socket>();
  const waiting: Socket[] = [];
  const admit = (): void => {
    const socket = open.size < MAX_CONNECTIONS && waiting.shift();
    if (!socket) return;
    open.add(socket);
    socket.on('close', () => {
      open.delete(socket);
      admit();
    });
    import('./server.ts')
      .then(({ serveConnection }) => serveConnection(socket, registry))
      .catch(() => socket.destroy());
  };
  await listenOnPipe(practiceDevtoolsPipe(process.pid), (socket) => {
    waiting.push(socket);
    admit();
  });
};
