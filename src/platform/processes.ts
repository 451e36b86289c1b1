import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { errorCode } from './errors.ts';
import { loadWin32 } from './load-win32.ts';
import { isWindows } from './paths.ts';

/** Members are missing when the system would not tell. `birth` tells two users of one pid apart, whatever the clock does. */
export type ProcessFacts = { name?: string; startedAt?: number; birth?: number };

// USER_HZ, which is 100 on every Linux that Node runs on.
const MS_PER_TICK = 10;

/** Undefined when there is no such process. */
export const processFacts = (pid: number): ProcessFacts | undefined => {
  if (!Number.isInteger(pid) || pid <= 0 || pid > 0x7fffffff) return undefined;
  if (isWindows) return readWindows(pid);
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return undefined;
  }
  try {
    return process.platform === 'linux' ? readLinux(pid) : readWithPs(pid);
  } catch {
    return {};
  }
};

/** Names one process for good, as `<pid>_<birth>`. Fit for a file name. */
export const processTag = (pid: number): string => `${pid}_${processFacts(pid)?.birth ?? 0}`;

let own: string | undefined;

export const ownTag = (): string => {
  own ??= processTag(process.pid);
  return own;
};

/** False once the tagged process has ended, even if its pid is in use again. */
export const isAlive = (tag: string): boolean => {
  if (tag === ownTag()) return true;
  const [pid = 0, birth = 0] = tag.split('_').map(Number);
  const facts = processFacts(pid);
  return facts !== undefined && (!birth || facts.birth === undefined || facts.birth === birth);
};

const readWindows = (pid: number): ProcessFacts | undefined => {
  const found = loadWin32().readProcess(pid);
  return (
    found && { name: found.image && path.parse(found.image).name, startedAt: found.startedAt, birth: found.startedAt }
  );
};

const readLinux = (pid: number): ProcessFacts | undefined => {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ');
  if (fields[0] === 'Z' || fields[0] === 'X') return undefined;
  const birth = Number(fields[19]);
  return {
    name: stat.slice(stat.indexOf('(') + 1, nameEnd),
    birth,
    get startedAt(): number {
      return Date.now() - Number.parseFloat(readFileSync('/proc/uptime', 'utf8')) * 1000 + birth * MS_PER_TICK;
    },
  };
};

const readWithPs = (pid: number): ProcessFacts | undefined => {
  const options = { encoding: 'utf8', env: { LC_ALL: 'C', TZ: 'UTC' } } as const;
  const line = execFileSync('/bin/ps', ['-p', String(pid), '-o', 'state=,lstart=,comm='], options);
  const [, state = '', started, command = ''] = line.trim().match(/^(\S+)\s+(.{24})\s+(.*)$/) ?? [];
  if (state.startsWith('Z')) return undefined;
  const startedAt = Date.parse(`${started} UTC`) || undefined;
  return { name: path.basename(command), startedAt, birth: startedAt };
};
