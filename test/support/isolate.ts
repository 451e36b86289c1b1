// Every test file starts in a throwaway account, so no test can touch this machine's settings or programs.
import { register } from 'tsx/cjs/api';
import { afterAll } from 'vitest';
import { createSandbox } from './sandbox.ts';

// The Win32 calls are loaded with `require`, which Vitest leaves to Node.
if (process.platform === 'win32') register();

const sandbox = createSandbox();
sandbox.enter();
afterAll(() => sandbox.dispose());
