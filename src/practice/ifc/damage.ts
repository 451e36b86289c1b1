import type { Step } from './step.ts';

/** The first line that is in the text but was not parsed. web-ifc skips what lies between stray quotes, and says nothing. */
export const firstLostLine = (source: Uint8Array, step: Step): number | undefined => {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  let written = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1))
    if (bytes[at + 1] === HASH) written++;
  if (written <= step.lineCount) return undefined;
  for (const [, id] of bytes.toString('latin1').matchAll(/\/\*.*?(?:\*\/|$)|\n#(\d+)\s*=/gs)) {
    if (id && !step.api.GetLineType(step.model, Number(id))) return Number(id);
  }
  return undefined;
};

const NEWLINE = 10;
const HASH = 35;
