// npm run check:python: Ruff on the Python that ruff.toml does not exclude, Pyright on its source, and Python 2.7's
// compiler on all that runs inside Revit. Ruff and Python 2.7 come from conda-forge, once, into ~/.cache.
import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { frameRun } from '../src/frame/frame.ts';
import { packagePath } from '../src/platform/paths.ts';

// Ruff's default rules change between minor versions.
const TOOLS = ['ruff=0.16', 'python=2.7'];
const COMPILE = 'import sys\nfor name in sys.argv[1:]: compile(open(name).read(), name, "exec")';

const cache = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'pyrevit-tui-python');
const tools = path.join(cache, TOOLS.join('-').replaceAll('=', ''));
const [ruff, python2] = [path.join(tools, 'bin', 'ruff'), path.join(tools, 'bin', 'python2.7')];
if (!existsSync(ruff) || !existsSync(python2)) {
  const from = ['--override-channels', '-c', 'conda-forge', ...TOOLS];
  execaSync('micromamba', ['create', '-y', '-q', '-r', path.join(cache, 'mamba'), '-p', tools, ...from]);
}

const cwd = packagePath();
const check = (program: string, words: string[], input: string = ''): void => {
  if (
    execaSync(program, words, { cwd, input, stdout: 'inherit', stderr: 'inherit', preferLocal: true, reject: false })
      .failed
  )
    process.exitCode = 1;
};

const source = execaSync(ruff, ['check', '--show-files', 'src'], { cwd, lines: true }).stdout;
check(ruff, ['check', '--no-cache', '--output-format=concise', '.']);
check('pyright', source);
check(python2, ['-c', COMPILE, ...globSync(['src/**/*.py', '!src/practice'], { cwd })]);

// The frame's own lines are made in TypeScript, so they are checked as they are sent.
for (const script of ['result = 1 / 2\n', 'from __future__ import division\nresult = 1 / 2\n']) {
  const framed = (await frameRun({ requestId: 'req-0123456789ab', script, mode: 'query' }, 'frame')).script;
  check(python2, ['-c', 'import sys; compile(sys.stdin.read(), "frame", "exec")'], framed);
  check(ruff, ['check', '--isolated', '--select=F', '--config=builtins = ["inputs", "__frame__"]', '-'], framed);
}
