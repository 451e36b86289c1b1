// nvm keeps Node and global packages in a folder for each version, which goes when that version is removed. So clients
// are given a copy of Node, and a script that finds the package, in our own folder.
import { constants, copyFileSync, existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeAtomic } from '../platform/atomic.ts';
import { withFolder } from '../platform/files.ts';
import { cliPath, homePath, isWindows } from '../platform/paths.ts';

const launcherNode = (): string => homePath('launcher', isWindows ? 'node.exe' : 'node');
const launcherScript = (): string => homePath('launcher', 'cli.js');

export const lastingNode = (): string => (inVersionFolder(process.execPath) ? launcherNode() : process.execPath);

export const lastingScript = (): string => (inVersionFolder(cliPath()) ? launcherScript() : cliPath());

/** Makes what `lastingNode` and `lastingScript` name, or brings it up to date. */
export const writeLauncher = (): void => {
  if (lastingNode() === launcherNode()) copyNode(launcherNode());
  const place = inVersionFolder(cliPath());
  if (place) writeAtomic(launcherScript(), finder(place));
};

type Place = { versions: string; below: string };

const inVersionFolder = (file: string): Place | undefined => {
  const { NVM_DIR = path.join(os.homedir(), '.nvm'), NVM_HOME, FNM_DIR } = process.env;
  const roots = [path.join(NVM_DIR, 'versions', 'node'), NVM_HOME, FNM_DIR && path.join(FNM_DIR, 'node-versions')];
  for (const root of roots) {
    if (!root || !existsSync(root)) continue;
    const versions = realpathSync.native(root);
    const [version = '', ...below] = path.relative(versions, realpathSync.native(file)).split(path.sep);
    if (/^v\d+\.\d+\.\d+$/.test(version)) return { versions, below: path.join(...below) };
  }
  return undefined;
};

const copyNode = (target: string): void => {
  if (statSync(target, { throwIfNoEntry: false })?.size === statSync(process.execPath).size) return;
  const staged = `${target}.${process.pid}`;
  try {
    withFolder(staged, () => copyFileSync(process.execPath, staged, constants.COPYFILE_FICLONE));
    renameSync(staged, target);
  } catch (error) {
    // Windows does not replace a program that is running, and the earlier copy serves as well.
    if (!existsSync(target)) throw error;
  } finally {
    rmSync(staged, { force: true });
  }
};

// It runs as CommonJS or as a module, whichever a package.json above it says. npm gives every file one mtime.
const finder = (place: Place): string => `// Starts the pyrevit-tui that was installed last, under any version of Node.
const [fs, path, url] = ['fs', 'path', 'url'].map((name) => process.getBuiltinModule(name));
const { versions, below } = ${JSON.stringify(place)};
const [script] = fs
  .readdirSync(versions)
  .map((version) => path.join(versions, version, below))
  .filter((file) => fs.existsSync(file))
  .sort((a, b) => fs.statSync(b).ctimeMs - fs.statSync(a).ctimeMs);
if (!script) {
  console.error('pyrevit-tui was removed with its version of Node. Install it again with npm install --global.');
  process.exit(1);
}
import(url.pathToFileURL(script));
`;
