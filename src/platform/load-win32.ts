import { errorMessage, Failure } from './errors.ts';

declare const require: (chunk: string) => typeof import('./win32.ts');

/** Synchronous, so that liveness checks can be. There is no fallback: without Win32 no pipe can be verified. */
export const loadWin32 = (): typeof import('./win32.ts') => {
  try {
    return require('./win32.ts');
  } catch (error) {
    throw new Failure(
      'win32_unavailable',
      `The Win32 library koffi did not load (${errorMessage(error)}). Install pyrevit-tui again, with optional dependencies.`,
      { outcome: 'not_sent' },
    );
  }
};
