// net.createServer always keeps spare instances, so it cannot be busy as Revit's pipe is.
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import koffi from 'koffi';

const kernel32 = koffi.load('kernel32.dll');
const CreateNamedPipeW = kernel32.func(
  'intptr_t CreateNamedPipeW(str16, uint32, uint32, uint32, uint32, uint32, uint32, void *)',
);
const ConnectNamedPipe = kernel32.func('int ConnectNamedPipe(intptr_t, void *)');
const CreateEventW = kernel32.func('intptr_t CreateEventW(void *, int, int, void *)');
const WaitForSingleObject = kernel32.func('uint32 WaitForSingleObject(intptr_t, uint32)');
const GetLastError = kernel32.func('uint32 GetLastError()');
const uv_open_osfhandle = koffi.load(process.execPath).func('int uv_open_osfhandle(intptr_t)');

const PIPE_ACCESS_DUPLEX = 3;
const FILE_FLAG_OVERLAPPED = 0x40000000;
const ERROR_IO_PENDING = 997;
const OVERLAPPED = koffi.struct({ internal: 'intptr_t', high: 'intptr_t', offset: 'uint64', event: 'intptr_t' });

/** Serves `instances` clients at a time, and makes each instance anew after its connection. */
export const listen = ({ pipe, instances, gapMs }, serve) => {
  const address = `\\\\.\\pipe\\${pipe}`;
  const keepInstance = async () => {
    const event = CreateEventW(null, 1, 0, null);
    const overlapped = koffi.alloc(OVERLAPPED, 1);
    for (;;) {
      const handle = CreateNamedPipeW(
        address,
        PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED,
        0,
        instances,
        65536,
        65536,
        0,
        null,
      );
      // An instance stays taken until its last client has closed its end as well.
      if (handle === -1) await sleep(5);
      else {
        koffi.encode(overlapped, OVERLAPPED, { internal: 0, high: 0, offset: 0, event });
        if (!ConnectNamedPipe(handle, overlapped) && GetLastError() === ERROR_IO_PENDING) {
          // A waiting thread would keep the process from exiting.
          while (WaitForSingleObject(event, 0) !== 0) await sleep(4);
        }
        await serve(
          new net.Socket({ fd: uv_open_osfhandle(handle), readable: true, writable: true, allowHalfOpen: true }),
        );
        if (gapMs) await sleep(gapMs);
      }
    }
  };
  for (let count = 0; count < instances; count++) keepInstance();
  return address;
};
