// The Win32 calls. Reach them through `loadWin32`, so that koffi loads only on Windows and only when needed.
import { closeSync } from 'node:fs';
import net from 'node:net';

export { readMachineKey } from './win32-registry.ts';

// Not an import, which the bundler would hoist out of this lazy module.
const koffi: typeof import('koffi') = require('koffi');

const kernel32 = koffi.load('kernel32.dll');
const advapi32 = koffi.load('advapi32.dll');
// HANDLE is declared as intptr_t, so INVALID_HANDLE_VALUE is -1 and NULL is 0.
const CreateFileW = kernel32.func(
  'intptr_t __stdcall CreateFileW(str16, uint32, uint32, void *, uint32, uint32, intptr_t)',
);
const CloseHandle = kernel32.func('int __stdcall CloseHandle(intptr_t)');
const GetLastError = kernel32.func('uint32 __stdcall GetLastError()');
const GetNamedPipeServerProcessId = kernel32.func(
  'int __stdcall GetNamedPipeServerProcessId(intptr_t, _Out_ uint32 *)',
);
const WaitNamedPipeW = kernel32.func('int __stdcall WaitNamedPipeW(str16, uint32)');
const OpenProcess = kernel32.func('intptr_t __stdcall OpenProcess(uint32, int, uint32)');
const GetExitCodeProcess = kernel32.func('int __stdcall GetExitCodeProcess(intptr_t, _Out_ uint32 *)');
const QueryFullProcessImageNameW = kernel32.func(
  'int __stdcall QueryFullProcessImageNameW(intptr_t, uint32, void *, _Inout_ uint32 *)',
);
const GetProcessTimes = kernel32.func('int __stdcall GetProcessTimes(intptr_t, void *, void *, void *, void *)');
const K32EnumProcesses = kernel32.func('int __stdcall K32EnumProcesses(void *, uint32, _Out_ uint32 *)');
const GetSystemWindowsDirectoryW = kernel32.func('uint32 __stdcall GetSystemWindowsDirectoryW(void *, uint32)');
const CreateWellKnownSid = advapi32.func('int __stdcall CreateWellKnownSid(int, void *, void *, _Inout_ uint32 *)');
const CheckTokenMembership = advapi32.func('int __stdcall CheckTokenMembership(intptr_t, void *, _Out_ int *)');
const GetFileSecurityW = advapi32.func('int __stdcall GetFileSecurityW(str16, uint32, void *, uint32, _Out_ uint32 *)');
const LocalFree = kernel32.func('void * __stdcall LocalFree(void *)');
const DescribeSecurity = advapi32.func('__stdcall', 'ConvertSecurityDescriptorToStringSecurityDescriptorW', 'int', [
  'void *',
  'uint32',
  'uint32',
  koffi.out(koffi.pointer(koffi.disposable('str16', LocalFree))),
  'void *',
]);
// Must come from node.exe, which has its own C runtime and so its own table of file descriptors.
const uvOpenOsfHandle = koffi.load(process.execPath).func('int uv_open_osfhandle(intptr_t)');

const GENERIC_READ_WRITE = 0xc0000000;
const OPEN_EXISTING = 3;
const FILE_FLAG_OVERLAPPED = 0x40000000;
// The server may learn who we are, but not act as us.
const IDENTIFICATION_ONLY = 0x00100000 | 0x00010000;
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const OWNER_AND_ACCESS_LIST = 0x1 | 0x4;
const MAX_PROCESSES = 65_536;
const STILL_ACTIVE = 259;
const ERROR_FILE_NOT_FOUND = 2;
const ERROR_INVALID_PARAMETER = 87;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000n;
const CODES: Record<number, string> = { 2: 'ENOENT', 5: 'EACCES', 231: 'EBUSY' };
const WELL_KNOWN_SIDS = { network: 9, system: 22, administrators: 26 };

/** One attempt that never waits. `verify` gets the pid that serves this very handle, and throws to refuse it. */
export const openPipe = (path: string, verify: (serverPid: number) => void): net.Socket => {
  const flags = FILE_FLAG_OVERLAPPED | IDENTIFICATION_ONLY;
  const handle = CreateFileW(path, GENERIC_READ_WRITE, 0, null, OPEN_EXISTING, flags, 0);
  if (handle === -1) throw lastError('CreateFileW');
  let fd: number;
  try {
    const pid: [number] = [0];
    if (!GetNamedPipeServerProcessId(handle, pid)) throw lastError('GetNamedPipeServerProcessId');
    verify(pid[0]);
    fd = uvOpenOsfHandle(handle);
    if (fd < 0) throw Object.assign(new Error('no file descriptor is left for the pipe'), { code: 'EMFILE' });
  } catch (error) {
    CloseHandle(handle);
    throw error;
  }
  // The descriptor owns the handle from here.
  try {
    return new net.Socket({ fd, readable: true, writable: true });
  } catch (error) {
    closeSync(fd);
    throw error;
  }
};

/** Does not connect, as opening the pipe would. */
export const pipeExists = (path: string): boolean =>
  Boolean(WaitNamedPipeW(path, 1)) || GetLastError() !== ERROR_FILE_NOT_FOUND;

/** Undefined when the process is gone; empty when it exists but may not be read. */
export const readProcess = (pid: number): { image?: string; startedAt?: number } | undefined => {
  const handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
  if (!handle) return GetLastError() === ERROR_INVALID_PARAMETER ? undefined : {};
  try {
    // An ended process can still be opened while anyone holds a handle to it.
    const exitCode = [0];
    if (GetExitCodeProcess(handle, exitCode) && exitCode[0] !== STILL_ACTIVE) return undefined;
    const name = Buffer.allocUnsafe(65_536);
    const length: [number] = [name.length / 2];
    const [created, unused] = [Buffer.alloc(8), Buffer.alloc(8)];
    return {
      image: QueryFullProcessImageNameW(handle, 0, name, length)
        ? name.toString('utf16le', 0, length[0] * 2)
        : undefined,
      startedAt: GetProcessTimes(handle, created, unused, unused, unused)
        ? Number(created.readBigUInt64LE() / 10_000n - MS_FROM_1601_TO_1970)
        : undefined,
    };
  } finally {
    CloseHandle(handle);
  }
};

export const listPids = (): number[] => {
  const pids = new Uint32Array(MAX_PROCESSES);
  const usedBytes: [number] = [0];
  if (!K32EnumProcesses(pids, pids.byteLength, usedBytes)) throw lastError('K32EnumProcesses');
  return [...pids.subarray(0, usedBytes[0] / pids.BYTES_PER_ELEMENT)];
};

/** Whether this process is a network (SSH) logon, runs as SYSTEM, or is elevated (`administrators`). */
export const runsAs = (group: keyof typeof WELL_KNOWN_SIDS): boolean => {
  const sid = Buffer.alloc(68);
  const isMember = [0];
  if (!CreateWellKnownSid(WELL_KNOWN_SIDS[group], null, sid, [sid.length])) throw lastError('CreateWellKnownSid');
  if (!CheckTokenMembership(0, sid, isMember)) throw lastError('CheckTokenMembership');
  return isMember[0] !== 0;
};

/** From the system, since any process can set the environment of its children. */
export const windowsFolder = (): string => {
  const name = Buffer.alloc(1024);
  const length: number = GetSystemWindowsDirectoryW(name, name.length / 2);
  if (!length) throw lastError('GetSystemWindowsDirectoryW');
  return name.toString('utf16le', 0, length * 2);
};

/** The owner and access list of a file or folder, in SDDL. */
export const readSecurity = (file: string): string => {
  // An access list holds at most 64 KB.
  const descriptor = Buffer.alloc(66_000);
  const text: [string | null] = [null];
  if (!GetFileSecurityW(file, OWNER_AND_ACCESS_LIST, descriptor, descriptor.length, [0]))
    throw lastError('GetFileSecurityW');
  if (!DescribeSecurity(descriptor, 1, OWNER_AND_ACCESS_LIST, text, null)) throw lastError('DescribeSecurity');
  return text[0] ?? '';
};

const lastError = (call: string): Error => {
  const errno: number = GetLastError();
  return Object.assign(new Error(`${call}: Windows error ${errno}`), { code: CODES[errno] ?? 'EWIN32' });
};
