// `npx tsx scripts/screenshot.ts`, after a build: runs the demo in a terminal, and saves a moment of it for the README.
import { writeFileSync } from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { cliPath, packagePath } from '../src/platform/paths.ts';
import { terminalSvg } from './terminal-svg.ts';

const SIZE = { cols: 148, rows: 30 };
const PATIENCE_MS = 120_000;

const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
const env = { ...process.env, NO_COLOR: '', FORCE_COLOR: '', TERM: 'xterm-256color' };
const demo = pty.spawn(process.execPath, [cliPath(), 'demo', '--theme=dark'], { ...SIZE, env });
demo.onData((data) => terminal.write(data));

const screen = (): string =>
  Array.from({ length: SIZE.rows }, (_, row) => terminal.buffer.active.getLine(row)?.translateToString()).join('\n');

const see = async (text: string): Promise<void> => {
  for (const deadline = Date.now() + PATIENCE_MS; !screen().includes(text); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`The demo never showed "${text}":\n${screen()}`);
  }
};

try {
  await see('y Keep');
  for (const _ of [1, 2, 3]) {
    demo.write('j');
    await sleep(200);
  }
  await sleep(1500);
  if ([os.tmpdir(), packagePath()].some((local) => screen().includes(local)))
    throw new Error('A local path is in view.');
  writeFileSync(packagePath('docs', 'console.svg'), terminalSvg(terminal));
} finally {
  demo.write('\x03');
}
