import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSandbox } from '../../support/sandbox.ts';

export const underWine = Boolean(process.env.WINEPREFIX);

/** A throwaway account for one test, entered by this process too. */
export const windowsSandbox = (t: TestContext) => {
  const sandbox = createSandbox();
  const before = { ...process.env };
  sandbox.enter();
  t.after(() => {
    Object.assign(process.env, before);
    return sandbox.dispose();
  });
  return sandbox;
};

/** Waits until `read` gives something truthy, and gives that. */
export const until = async <T>(read: () => T | Promise<T>) => {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Never became true: ${read}`);
};
