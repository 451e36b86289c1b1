// The command line's words, as Windows shells really deliver them.
import { statSync } from 'node:fs';
import { Failure } from '../platform/errors.ts';
import { withoutDirectionMarks } from '../platform/typed-paths.ts';

// To a Windows program `\"` is a quote, so "D:\Job Files\" never closes, and takes in the words that follow it.
const UNCLOSED = /^(--[\w-]+=)?([^"]+)"(?: (.*))?$/s;
const WINDOWS_PATH = /^(?:[a-z]:|\.{0,2}\\)/i;
// Word and Outlook typeset the hyphens of a flag that is sent to a colleague.
const TYPESET_DASHES = /^(?:[\u2013\u2014]-?|-[\u2013\u2014])(?=[a-z][a-z-]+(?:=|$))/;

export const mendWord = (given: string): string => {
  // Inside other text, such marks may be meant.
  const isCopiedPath = /^(?:--[\w-]+=)?@?\u202A/.test(given);
  const word = (isCopiedPath ? withoutDirectionMarks(given) : given).replace(TYPESET_DASHES, '--');
  const [, flag = '', folder, swallowed] = word.match(UNCLOSED) ?? [];
  // A quote may also be an inch mark.
  if (!folder || !(WINDOWS_PATH.test(folder) || isFolder(folder))) return word;
  if (!swallowed?.trim()) return flag + folder + (folder.endsWith(':') ? '\\' : '');
  // What was swallowed has lost its own quotes, so it cannot be split again without guessing.
  throw new Failure(
    'invalid_params',
    `Nothing was done. The closing backslash of "${folder}\\" hid its quote, so the words after it (${swallowed}) became part of the path. Take that backslash out.`,
  );
};

const isFolder = (text: string): boolean => {
  try {
    return statSync(text).isDirectory();
  } catch {
    return false;
  }
};
