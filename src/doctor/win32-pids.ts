import koffi from 'koffi';

const MAX_PROCESSES = 65_536;

const EnumProcesses = koffi.load('kernel32.dll').func('int __stdcall K32EnumProcesses(void *, uint32, _Out_ uint32 *)');

export const listPids = (): number[] => {
  const pids = new Uint32Array(MAX_PROCESSES);
  const usedBytes: [number] = [0];
  EnumProcesses(pids, pids.byteLength, usedBytes);
  return [...pids.subarray(0, usedBytes[0] / pids.BYTES_PER_ELEMENT)];
};
