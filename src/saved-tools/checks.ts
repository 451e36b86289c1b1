import { Failure } from '../platform/errors.ts';
import { safeText } from '../platform/text.ts';

export const invalid = (message: string): Failure => new Failure('invalid_params', message);

/** What a reviewer cannot see may not be approved. Line breaks and tabs are fine. */
export const refuseHidden = (given: string, what: string): void => {
  const text = given.replaceAll('\r\n', '\n');
  const shown = safeText(given);
  if (shown === text) return;
  let index = 0;
  while (text[index] === shown[index]) index++;
  const point = text.codePointAt(index)?.toString(16).toUpperCase().padStart(4, '0');
  const lines = text.slice(0, index).split('\n');
  const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  throw invalid(`${what} holds the invisible format or control character U+${point} (${place}). Remove it.`);
};

export const refuseOver = (kilobytes: number, text: string, what: string): void => {
  const bytes = Buffer.byteLength(text);
  if (bytes <= kilobytes * 1024) return;
  throw invalid(`${what}: ${bytes} bytes is over the limit of ${kilobytes} KB. Shorten it.`);
};
