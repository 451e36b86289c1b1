import { readFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { writeAtomic } from '../platform/atomic.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { ifPresent } from '../platform/files.ts';
import { stringifyJson } from '../platform/json.ts';
import { detailsOf } from '../requests/details.ts';
import type { Entry } from '../requests/entry.ts';
import { findEntry } from '../requests/lookup.ts';
import {
  clientFacts,
  hostFacts,
  recentRequests,
  requestStory,
  settingsFacts,
  systemFacts,
  withoutDetail,
} from './bundle-facts.ts';
import type { Diagnosis } from './check.ts';
import type { LiveReport } from './live/self-test.ts';
import { scrubAll } from './scrub.ts';

export type BundleOptions = { requests?: string[]; includeData?: boolean; live?: LiveReport };

export type Bundle = { file: string; contents: { name: string; about: string }[]; privacy: string };

type Part = [name: string, about: string, gather: () => unknown];

const MANIFEST = 'pyrevit-tui-bundle.json';
const ZIP_FIRST_NAME_AT = 30;

const PRIVATE =
  "It has no scripts, inputs, results, model data or user names, and nothing from other programs' configs.";
const NOT_PRIVATE = 'It HAS the scripts, inputs and results of the named requests. Read them before you send it.';

/** Writes what support needs. Each fact is picked by name, so a field that is added elsewhere stays out. */
export const writeBundle = async (zip: string, diagnosis: Diagnosis, options: BundleOptions = {}): Promise<Bundle> => {
  const { requests = [], includeData, live } = options;
  const file = bundlePath(zip);
  const entries = new Map((await Promise.all(requests.map(findEntry))).map((entry) => [entry.id, entry]));
  const parts: Part[] = [
    ['doctor.json', 'The checks, without model and dialog names', (): unknown => diagnosis.checks.map(withoutDetail)],
    ['system.json', 'Versions, and which of our variables are set', systemFacts],
    ['settings.json', "pyRevit's agent settings, ours, and the office policy", settingsFacts],
    ['hosts.json', 'The hosts that are registered', hostFacts],
    ['clients.json', 'Whether each MCP client has the server', clientFacts],
    ['history.json', 'What became of recent requests, without titles', recentRequests],
  ];
  if (live) parts.push(['self-test.json', 'The report of the self-test', (): unknown => live]);
  for (const entry of entries.values()) parts.push(...partsOf(entry, includeData));

  const contents = [[MANIFEST, 'This list'] as const, ...parts].map(([name, about]) => ({ name, about }));
  const privacy = includeData ? NOT_PRIVATE : PRIVATE;
  const files = { [MANIFEST]: encode({ version: 1, written: new Date().toISOString(), privacy, contents }) };
  const gathered = await Promise.all(parts.map(async ([name, , gather]) => [name, encode(await safely(gather))]));
  writeAtomic(file, Buffer.from(zipSync({ ...files, ...Object.fromEntries(gathered) })), { mode: 0o600 });
  return { file, contents, privacy };
};

/** Only an earlier bundle is ever replaced. */
export const bundlePath = (zip: string): string => {
  if (!/\.zip$/i.test(zip))
    throw new Failure('invalid_params', '--bundle takes the name of a zip file, such as support.zip.');
  const file = path.resolve(zip);
  const existing = ifPresent(() => readFileSync(file));
  if (!existing?.length || existing.indexOf(MANIFEST) === ZIP_FIRST_NAME_AT) return file;
  throw new Failure('file_exists', `${file} exists, and is not a support bundle. Choose another name.`);
};

const partsOf = (entry: Entry, includeData: boolean | undefined): Part[] => {
  const story: Part = [`requests/${entry.id}.json`, 'Its timeline and outcome', (): unknown => requestStory(entry)];
  const data = (): Promise<unknown> => detailsOf(entry);
  return includeData ? [story, [`requests/${entry.id}.data.json`, 'Its script, inputs and result', data]] : [story];
};

/** A bundle is wanted most when something is broken. */
const safely = async (gather: () => unknown): Promise<unknown> => {
  try {
    return await gather();
  } catch (error) {
    return { error: asFailure(error).type };
  }
};

const encode = (value: unknown): Buffer => Buffer.from(`${stringifyJson(scrubAll(value), 2)}\n`);
