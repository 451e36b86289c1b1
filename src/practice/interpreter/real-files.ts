// Python runs on a virtual file system. This puts the machine's own folders in it, under their own names.
import { readdirSync, realpathSync } from 'node:fs';
import type { PyodideInterface } from 'pyodide';
import { isWindows } from '../../platform/paths.ts';

const PYTHONS_OWN = /^\/(lib|dev|proc|sys)(\/|$)/;

/** The calls that take paths, and how many. */
const PATH_CALLS = {
  ...{ lookupPath: 1, open: 1, stat: 1, lstat: 1, readlink: 1, mknod: 1, mkdir: 1, rmdir: 1 },
  ...{ unlink: 1, chmod: 1, truncate: 1, utime: 1, chdir: 1, rename: 2 },
};

// A Windows path looks relative to Emscripten, which has put the working folder before it.
const WINDOWS_ROOT = /^(?:(?:.*\/)?([A-Za-z]):(?:[\\/]|$)|(?:(?:.*\/)?\\\\|\/UNC\/)([^\\/]+)[\\/]([^\\/]+))/;

/** Mounts folders on first use. Call the result after each run: a mount remembers files that may change meanwhile. */
export const reachRealFiles = ({ FS }: PyodideInterface): (() => void) => {
  const mounted = new Set<string>();
  let isMounting = false;

  const mount = (point: string, root: string): void => {
    if (mounted.has(point)) return;
    try {
      const real = realpathSync.native(root);
      FS.mkdirTree(point);
      FS.mount(FS.filesystems.NODEFS, { root: real }, point);
      mounted.add(point);
    } catch {
      // Python then finds no such path.
    }
  };

  const onWindows = (given: string): string => {
    const [root, drive, server, share] = given.match(WINDOWS_ROOT) ?? [];
    if (!root) return given.replaceAll('\\', '/');
    const point = drive ? `/${drive.toUpperCase()}:` : `/UNC/${server}/${share}`;
    mount(point, drive ? `${drive}:\\` : `\\\\${server}\\${share}\\`);
    return `${point}/${given.slice(root.length).replaceAll('\\', '/')}`.replace(/\/+$/, '').replace('//', '/');
  };

  // All at once, since a link may lead from one to another.
  const elsewhere = (given: string): string => {
    if (mounted.size > 0) return given;
    for (const entry of readdirSync('/', { withFileTypes: true })) {
      if (!entry.isFile() && !PYTHONS_OWN.test(`/${entry.name}`)) mount(`/${entry.name}`, `/${entry.name}`);
    }
    return given;
  };

  const reach = (given: unknown): unknown => {
    if (typeof given !== 'string' || isMounting || PYTHONS_OWN.test(given)) return given;
    isMounting = true;
    try {
      return isWindows ? onWindows(given) : elsewhere(given);
    } finally {
      isMounting = false;
    }
  };

  for (const [name, paths] of Object.entries(PATH_CALLS)) {
    const original = Reflect.get(FS, name);
    Reflect.set(FS, name, (...given: unknown[]) =>
      original(...given.map((value, at) => (at < paths ? reach(value) : value))),
    );
  }

  return (): void => {
    isMounting = true;
    for (const point of mounted) FS.unmount(point);
    mounted.clear();
    isMounting = false;
  };
};
