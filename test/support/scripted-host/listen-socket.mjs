import { once } from 'node:events';
import { renameSync, rmSync } from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * While every instance is taken, the socket is moved aside, so that a client gets ENOENT. Closing the listener would
 * reset clients that the kernel had already let in, which a Windows pipe never does; those wait their turn instead.
 */
export const listen = async ({ pipe, instances, gapMs, instant }, serve) => {
  const address = path.join(os.tmpdir(), `CoreFxPipe_${pipe}`);
  const aside = path.join(os.tmpdir(), `taken-${process.pid}`);
  const waiting = [];
  let free = instances;
  let hidden = false;

  const admit = () => {
    const connections = waiting.splice(0, free);
    free -= connections.length;
    if (!instant && hidden !== (free === 0)) {
      renameSync(...(hidden ? [aside, address] : [address, aside]));
      hidden = !hidden;
    }
    for (const connection of connections) occupy(connection);
  };
  const occupy = async (connection) => {
    await serve(connection);
    if (gapMs) await sleep(gapMs);
    free++;
    admit();
  };

  rmSync(address, { force: true });
  const server = net.createServer({ pauseOnConnect: true, allowHalfOpen: true }, (connection) => {
    waiting.push(connection);
    admit();
  });
  await once(server.listen(address), 'listening');
  process.on('exit', () => rmSync(hidden ? aside : address, { force: true }));
  return address;
};
