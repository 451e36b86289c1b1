// Reads the machine's registry. Part of win32.ts, through which it is reached.
const advapi32 = (require('koffi') as typeof import('koffi')).load('advapi32.dll');

const RegOpenKeyExW = advapi32.func('int __stdcall RegOpenKeyExW(intptr_t, str16, uint32, uint32, _Out_ intptr_t *)');
const RegEnumKeyW = advapi32.func('int __stdcall RegEnumKeyW(intptr_t, uint32, void *, uint32)');
const RegEnumValueW = advapi32.func(
  'int __stdcall RegEnumValueW(intptr_t, uint32, void *, _Inout_ uint32 *, void *, _Out_ uint32 *, void *, _Inout_ uint32 *)',
);
const RegCloseKey = advapi32.func('int __stdcall RegCloseKey(intptr_t)');

const HKEY_LOCAL_MACHINE = 0x80000002 | 0;
const KEY_READ = 0x20019;
const ERROR_FILE_NOT_FOUND = 2;
const ERROR_NO_MORE_ITEMS = 259;
const MAX_NAME_BYTES = 512;
const MAX_VALUE_BYTES = 64 * 1024;
const TYPES = { text: 1, expandableText: 2, dword: 4, lines: 7, qword: 11 };

/** A value of another type, such as binary, is null. */
export type RegistryValue = string | number | string[] | null;

export type RegistryKey = { values: Record<string, RegistryValue>; firstSubkey?: string };

/** A key under HKEY_LOCAL_MACHINE, or undefined when there is none. Any other error is thrown. */
export const readMachineKey = (name: string): RegistryKey | undefined => {
  const key = [0];
  const status: number = RegOpenKeyExW(HKEY_LOCAL_MACHINE, name, 0, KEY_READ, key);
  if (status === ERROR_FILE_NOT_FOUND) return undefined;
  assertDone(status);
  try {
    const [label, data] = [Buffer.alloc(MAX_NAME_BYTES), Buffer.allocUnsafe(MAX_VALUE_BYTES)];
    const hasSubkey = RegEnumKeyW(key[0], 0, label, label.length / 2) === 0;
    const firstSubkey = hasSubkey ? textOf(label) : undefined;
    const values: [string, RegistryValue][] = [];
    for (;;) {
      const [type, size]: [[number], [number]] = [[0], [data.length]];
      const next: number = RegEnumValueW(key[0], values.length, label, [label.length / 2], null, type, data, size);
      if (next === ERROR_NO_MORE_ITEMS) return { values: Object.fromEntries(values), firstSubkey };
      assertDone(next);
      values.push([textOf(label), decode(type[0], data.subarray(0, size[0]))]);
    }
  } finally {
    RegCloseKey(key[0]);
  }
};

const decode = (type: number, bytes: Buffer): RegistryValue => {
  if (type === TYPES.text || type === TYPES.expandableText) return textOf(bytes);
  if (type === TYPES.lines) return bytes.toString('utf16le').split('\0').filter(Boolean);
  if (type === TYPES.dword && bytes.length === 4) return bytes.readUInt32LE();
  return type === TYPES.qword && bytes.length === 8 ? Number(bytes.readBigUInt64LE()) : null;
};

const textOf = (bytes: Buffer): string => bytes.toString('utf16le').split('\0', 1)[0] ?? '';

const assertDone = (status: number): void => {
  if (status !== 0) throw new Error(`it cannot be read (Windows error ${status})`);
};
