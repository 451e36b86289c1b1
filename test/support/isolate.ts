// Every test file starts in a throwaway account, so no test can touch this machine's settings or programs.
import { afterAll } from 'vitest';
import { createSandbox } from './sandbox.ts';

const sandbox = createSandbox();
sandbox.enter();
afterAll(() => sandbox.dispose());
