import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { KOFFI_BINARY, partsFolder, windowsKoffi, windowsNode } from '../../../scripts/package/windows-parts.ts';

const wineCrashed = 75;

export const addWindowsKoffi = async (stage: string) =>
  cpSync(await windowsKoffi(), path.join(stage, 'node_modules', KOFFI_BINARY), { recursive: true });

/** Gives the exit code. Users of one `machine` folder take turns, since each ends its Wine server. */
export const runUnderWine = async (stage: string, args: string[], machine = partsFolder) => {
  if (!works('wineserver', '--version'))
    throw new Error('Wine is not installed. On Debian: apt-get install wine wine64');
  const node = path.join(await windowsNode(), 'node.exe');
  const [home, lock] = [path.join(machine, 'home'), path.join(machine, 'lock')];
  mkdirSync(home, { recursive: true });
  if (!works('flock', '--nonblock', lock, 'true')) console.error('Waiting for another run to finish with Wine.');

  // In a process namespace of its own, nothing outlives the run, even when Wine crashes.
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const offline = ['unshare', '--net', '--pid', '--mount-proc', '--kill-child', ...asRoot];
  const canGoOffline = works(...offline, 'true');
  if (!canGoOffline) console.error('This account cannot make namespaces, so the tests keep its network.');

  const [session, relay] = ['session.sh', 'relay.cjs'].map((name) => path.join(import.meta.dirname, name));
  const command = [...(canGoOffline ? offline : []), 'bash', session, node, `Z:${relay}`, ...args];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: path.join(machine, 'prefix'),
    WINEDEBUG: '-all',
    // No Mono or Gecko download, no desktop menu entries, and no debugger waiting on a crash.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=',
  };
  const run = () => spawnSync('flock', ['--close', lock, ...command], { cwd: stage, env, stdio: ['ignore', 1, 2] });
  const { status } = run();
  if (status !== wineCrashed) return status ?? 1;
  console.error('Running the tests once more, since it was Wine that failed.');
  return run().status ?? 1;
};

const works = (...[command, ...args]: string[]) => spawnSync(command, args, { stdio: 'ignore' }).status === 0;
