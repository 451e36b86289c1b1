// Node and koffi's binary for Windows, fetched once into ~/.cache. The tests under Wine use the same ones.

import { createHash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { unzipSync } from 'fflate';
import { globSync } from 'tinyglobby';
import { packagePath } from '../../src/platform/paths.ts';

// Node 24 crashes at start on Wine 8, and we ship what is tested.
const NODE_MAJOR = process.env.WINDOWS_NODE ?? '22';
const NODE_FILES = ['node.exe', 'LICENSE'];

export const KOFFI_BINARY = '@koromix/koffi-win32-x64';

export const partsFolder: string = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
  'pyrevit-tui-windows',
);

export const isInstalled = (program: string): boolean => !execaSync(program, ['--version'], { reject: false }).failed;

/** A folder with node.exe and its LICENSE. conda-forge's are the makers' own files, repacked. */
export const windowsNode = async (
  source: string = isInstalled('micromamba') ? 'conda-forge' : 'nodejs.org',
): Promise<string> => {
  if (source === 'nodejs.org') return fromMakers();
  if (source === 'conda-forge') return cached(`node-${NODE_MAJOR}-conda-forge`, fromCondaForge);
  const missing = NODE_FILES.find((name) => !existsSync(path.join(source, name)));
  if (missing) throw new Error(`${source} has no ${missing}. Name an unpacked Node for Windows, or nodejs.org.`);
  return source;
};

/** npm installs only this platform's binary in the checkout. */
export const windowsKoffi = (): Promise<string> => {
  const { packages } = JSON.parse(readFileSync(packagePath('package-lock.json'), 'utf8'));
  const { version, integrity } = packages[`node_modules/${KOFFI_BINARY}`];
  return cached(`koffi-${version}`, async (folder, scratch) => {
    const run = execaSync({ cwd: scratch });
    const [packed] = JSON.parse(run`npm pack --json --loglevel=error ${KOFFI_BINARY}@${version}`.stdout);
    if (packed.integrity !== integrity) throw new Error(`${KOFFI_BINARY} does not match package-lock.json.`);
    run`tar -xzf ${packed.filename} --strip-components=1 -C ${folder}`;
  });
};

const fromMakers = async (): Promise<string> => {
  const releases = `${process.env.NODEJS_ORG_MIRROR ?? 'https://nodejs.org/dist'}/latest-v${NODE_MAJOR}.x`;
  const sums = (await download(`${releases}/SHASUMS256.txt`)).toString();
  const [, checksum, name] = sums.match(/^([0-9a-f]{64}) {2}(node-v[\d.]+-win-x64)\.zip$/m) ?? [];
  if (!name) throw new Error(`${releases}/SHASUMS256.txt lists no Node for Windows.`);
  return cached(name, async (folder) => {
    const zip = await download(`${releases}/${name}.zip`);
    if (createHash('sha256').update(zip).digest('hex') !== checksum)
      throw new Error(`${name}.zip does not match its checksum in SHASUMS256.txt.`);
    const files = unzipSync(zip, { filter: (file) => NODE_FILES.includes(file.name.slice(name.length + 1)) });
    for (const [file, bytes] of Object.entries(files)) writeFileSync(path.join(folder, path.basename(file)), bytes);
  });
};

const download = async (url: string): Promise<Buffer> => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
};

const fromCondaForge = async (folder: string, scratch: string): Promise<void> => {
  const from = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge', `nodejs=${NODE_MAJOR}`];
  execaSync('micromamba', ['create', '-y', '-q', '-r', path.join(scratch, 'mamba'), '-p', `${scratch}/node`, ...from]);
  const [record = ''] = globSync('node/conda-meta/nodejs-*.json', { cwd: scratch, absolute: true });
  const { extracted_package_dir: unpacked } = JSON.parse(readFileSync(record, 'utf8'));
  for (const file of ['node.exe', 'info/licenses/LICENSE'])
    copyFileSync(path.join(unpacked, file), path.join(folder, path.basename(file)));
};

/** A folder appears in the cache whole or not at all. */
const cached = async (name: string, fill: (folder: string, scratch: string) => Promise<void>): Promise<string> => {
  const folder = path.join(partsFolder, name);
  if (existsSync(folder)) return folder;
  console.error(`Fetching ${name} for Windows into ${partsFolder}`);
  mkdirSync(partsFolder, { recursive: true });
  const scratch = mkdtempSync(path.join(partsFolder, 'fetching-'));
  try {
    const filled = path.join(scratch, 'filled');
    mkdirSync(filled);
    await fill(filled, scratch);
    if (!existsSync(folder)) renameSync(filled, folder);
    return folder;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
};
