// Installs the real clients into a scratch folder. REAL_CLIENTS_DIR names one to keep between runs.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';

const PACKAGES = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.4',
  'opencode-ai': '1.19.5',
  '@google/gemini-cli': '0.72.0',
};

export default async ({ provide }) => {
  if (process.platform !== 'linux')
    throw new Error('The real clients are run in a network namespace, which needs Linux.');
  const program = async (name) => (await execa('sh', ['-c', `PATH="$PATH:/usr/sbin:/sbin" command -v ${name}`])).stdout;
  const tools = { unshare: await program('unshare'), ip: await program('ip') };

  const kept = process.env.REAL_CLIENTS_DIR;
  const folder = kept ? path.resolve(kept) : mkdtempSync(path.join(os.tmpdir(), 'real-clients-'));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: PACKAGES }));
  await execa('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund']);
  await execa('npm', ['run', 'build']);
  provide('realClients', { modules: path.join(folder, 'node_modules'), ...tools });
  return () => kept || rmSync(folder, { recursive: true, force: true });
};
