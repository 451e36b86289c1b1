import { isWindows } from '../../platform/paths.ts';

/** One argument of a command that is shown. Double quotes suit every shell; single ones, PowerShell and sh. */
export const shellWord = (word: string): string => {
  if (/^[\w=.:/-]+$/.test(word)) return word;
  if (!/["“”„$`%!]|\\(\\|$)/.test(word)) return `"${word}"`;
  return `'${isWindows ? word.replace(/['‘’‚‛]/g, '$&$&') : word.replaceAll("'", "'\\''")}'`;
};
