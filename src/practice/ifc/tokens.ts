// web-ifc drops or splits tokens that it does not expect, such as `*` or `1.#INF`, and the attributes after them shift.
const [QUOTE, SLASH, STAR, DOLLAR, SPACE, OPEN, CLOSE, COMMA] = Buffer.from("'/*$ (),");

const ENDS = new Uint8Array(256);
for (const byte of Buffer.from("(),;'/")) ENDS[byte] = 1;

// What nearly every token is made of, so that few need a closer look.
const NUMERIC = new Uint8Array(256);
for (const byte of Buffer.from('0123456789.-E')) NUMERIC[byte] = 1;

const SOUND = /^\s*(?:\$|#\d+|\.\w+\.|[+-]?\d+\.?\d*(?:e[+-]?\d+)?|"\w*"|IFC\w+)\s*$/i;

/** Rewrites each such attribute, as its number if it plainly is one, and else as `$`. */
export const mendTokens = (source: Buffer): Buffer => {
  const parts: Buffer[] = [];
  let copied = 0;
  let depth = 0;
  for (let at = Math.max(0, source.toString('latin1', 0, 1 << 20).search(/\bDATA\s*;/)); at < source.length; at++) {
    const byte = source[at];
    if (byte === QUOTE) at = endOf(source, "'", at + 1);
    else if (byte === SLASH && source[at + 1] === STAR) at = endOf(source, '*/', at + 2);
    else if (byte === CLOSE) depth--;
    else if (byte === OPEN || (byte === COMMA && depth > 0)) {
      if (byte === OPEN) depth++;
      const start = at + 1;
      let end = start;
      while (end < source.length && !ENDS[source[end] ?? 0]) end++;
      at = end - 1;
      if (isUsual(source, start, end)) continue;
      const text = source.toString('latin1', start, end);
      const isEmpty = text.trim() === '';
      const isLeftOut = (source[end] === COMMA || (source[end] === CLOSE && byte === COMMA)) && isEmpty;
      if (isEmpty ? !isLeftOut : SOUND.test(text) || source[end] === QUOTE) continue;
      // As in `-nan(ind)`.
      if (source[end] === OPEN) end = endOf(source, ')', end) + 1;
      const mended = Buffer.from(mend(text));
      at = end - 1;
      if (mended.length <= end - start) source.fill(SPACE ?? 0, start, end).set(mended, start);
      else {
        parts.push(source.subarray(copied, start), mended);
        copied = end;
      }
    }
  }
  return parts.length > 0 ? Buffer.concat([...parts, source.subarray(copied)]) : source;
};

const endOf = (source: Buffer, mark: string, from: number): number => {
  if (mark.length > 1) return source.includes(mark, from) ? source.indexOf(mark, from) + 1 : source.length;
  const wanted = mark.charCodeAt(0);
  let at = from;
  while (at < source.length && source[at] !== wanted) at++;
  return at;
};

const isUsual = (source: Buffer, start: number, end: number): boolean => {
  const first = source[start] ?? 0;
  if (start === end) return first === QUOTE || first === OPEN;
  if (first === DOLLAR) return end === start + 1;
  // A reference, or a number with a digit before its point.
  const digit = source[first === 35 || first === 45 ? start + 1 : start] ?? 0;
  if (digit < 48 || digit > 57) return false;
  for (let at = start + 1; at < end; at++) if (!NUMERIC[source[at] ?? 0]) return false;
  return true;
};

const mend = (text: string): string => {
  if (/^\s*#\s+\d+\s*$/.test(text)) return text.replace(/\s/g, '');
  const [, sign, whole, fraction, power] = text.match(/^\s*([+-]?)(\d*)\.(\d+)(?:[de]([+-]?\d+))?\s*$/i) ?? [];
  return fraction ? `${sign}${whole || 0}.${fraction}${power ? `E${power}` : ''}` : '$';
};
