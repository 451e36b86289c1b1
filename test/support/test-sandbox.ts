import { onTestFinished } from 'vitest';
import { createSandbox } from './sandbox.ts';

/** A sandbox for one test, entered by this process too and disposed of when the test ends. */
export const testSandbox = () => {
  const sandbox = createSandbox();
  const before = { ...process.env };
  sandbox.enter();
  onTestFinished(async () => {
    Object.assign(process.env, before);
    await sandbox.dispose();
  });
  return sandbox;
};
