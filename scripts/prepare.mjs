// npm's `prepare`. Plain JavaScript, because it may have to install the compiler itself.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const { npm_execpath: npm = '', npm_config_global_prefix: prefix = '' } = process.env;
// Settings such as --global are inherited through the environment, and must not reach these.
const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project', npm_config_dry_run: 'false' };
/** @type {(...args: string[]) => unknown} */
const run = (...args) =>
  execFileSync(process.execPath, [npm, ...args, '--prefix', root], { cwd: root, env, stdio: ['ignore', 2, 2] });

if (!existsSync(path.join(root, 'node_modules', 'tsx'))) run('ci', '--include=dev', '--ignore-scripts');
run('run', '--silent', 'build');

// For `npm install --global git+…`, npm prepares a temporary clone with --global still set. That installs nothing in the
// clone, and puts a link to it where the package is being unpacked. The link would dangle, so it becomes a folder again.
const target = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'pyrevit-tui');
const isLinkedClone =
  path.basename(root).startsWith('git-clone') &&
  lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink() &&
  realpathSync(target) === realpathSync(root);
if (isLinkedClone) {
  unlinkSync(target);
  mkdirSync(target);
  for (const name of ['package.json', 'dist/cli.js', 'node_modules/koffi', 'node_modules/@koromix']) {
    if (existsSync(path.join(root, name))) cpSync(path.join(root, name), path.join(target, name), { recursive: true });
  }
}
