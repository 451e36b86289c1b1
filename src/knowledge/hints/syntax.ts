import { type Dialect, findUnsupportedSyntax } from '../python/dialects.ts';
import type { FailedRun } from './failure.ts';

// Engines stop at the first fault, so reading far past this would only cost time.
const MAX_PARSED = 256 * 1024;

/** Names all the syntax that the engine lacks, so that one more try is enough. */
export const syntaxHint = ({ script, engine, error }: FailedRun): string | undefined => {
  const version = engine?.python?.match(/^\d+\.\d+/)?.[0];
  if (!script || !version) return undefined;
  // The practice host runs CPython, but holds a script for `ironpython` to the syntax of the one that it names.
  const isIronPython = version === '3.4' || engine?.requested === 'ironpython';
  const dialect: Dialect =
    version === '2.7' || error.message.includes('IronPython 2.7') ? '2.7' : isIronPython ? '3.4' : '3';
  const found = findUnsupportedSyntax(script.slice(0, MAX_PARSED), dialect).slice(0, 5);
  if (found.length === 0) return undefined;
  const uses = found.map(({ line, feature, rewrite }) => `Line ${line} uses ${feature}: ${rewrite}.`);
  return [`This engine takes Python ${dialect} syntax.`, ...uses].join(' ');
};
