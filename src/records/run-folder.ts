import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { isJsonObject, type JsonObject, parsePythonJson } from '../platform/json.ts';
import { splitIdComment } from './id-comment.ts';

export type RunFolder = {
  folder: string;
  runId: string;
  /** From file times: the name is local time in the user's calendar, and no record holds a timestamp. */
  startedAt: number;
  endedAt?: number;
  requestId?: string;
  /** Present when one of our processes sent the run. */
  attempt?: number;
  script?: string;
  request?: JsonObject;
  response?: JsonObject;
  /** `running` also stands for a host that died, and on older hosts for the Keep/Discard prompt. */
  state: 'running' | 'prompt' | 'final' | 'damaged';
  /** Files that are there but cannot be read. */
  damaged: string[];
};

// Records are written in place, so a new file that does not parse is probably still being written.
const WRITING_MS = 3000;
const MAX_FILE_BYTES = 256 * 1024 * 1024;

export const runIdOf = (folderName: string): string | undefined => folderName.match(/^\d[\d-]*-([A-Za-z0-9]+)$/)?.[1];

/** Reads a run's folder as far as it can be read. Never throws. */
export const readRunFolder = (folder: string): RunFolder => {
  const damaged: string[] = [];
  const read = <T>(name: string, parse: (text: string) => T): { value?: T; at?: number } => {
    let at: number | undefined;
    try {
      const stats = statSync(path.join(folder, name), { throwIfNoEntry: false });
      if (!stats) return {};
      at = Math.round(stats.mtimeMs);
      if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new RangeError(name);
      return { value: parse(readFileSync(path.join(folder, name), 'utf8')), at };
    } catch {
      damaged.push(name);
      return { at };
    }
  };

  const script = read('script.py', splitIdComment);
  const request = read('request.json', parseObject);
  const response = read('response.json', parseResponse);
  const recordedId = [request.value?.request_id, response.value?.request_id].find((id) => typeof id === 'string');
  const requestId = recordedId ?? script.value?.requestId;
  const startedAt = request.at ?? script.at ?? response.at ?? folderTime(folder);
  const isRecent = Math.abs(Date.now() - (response.at ?? startedAt)) < WRITING_MS;
  const state = stateOf(response.value, (response.at !== undefined || !request.value) && !isRecent);
  return {
    folder,
    runId: runIdOf(path.basename(folder)) ?? path.basename(folder),
    startedAt,
    endedAt: state === 'final' ? response.at : undefined,
    requestId,
    attempt: script.value?.requestId === requestId ? script.value?.attempt : undefined,
    script: script.value?.script,
    request: request.value,
    response: response.value,
    state,
    damaged,
  };
};

const stateOf = (response: JsonObject | undefined, isBroken: boolean): RunFolder['state'] => {
  if (response) return response.status === 'pending' ? 'prompt' : 'final';
  return isBroken ? 'damaged' : 'running';
};

const parseObject = (text: string): JsonObject => {
  const value = parsePythonJson(text.trimStart());
  if (!isJsonObject(value)) throw new TypeError('not an object');
  return value;
};

const parseResponse = (text: string): JsonObject => {
  const response = parseObject(text);
  if (typeof response.status !== 'string') throw new TypeError('no status');
  return response;
};

const folderTime = (folder: string): number => {
  try {
    return Math.round(statSync(folder).mtimeMs);
  } catch {
    return 0;
  }
};
