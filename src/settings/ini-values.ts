// Values are compact JSON, read by a lenient .NET library that also takes single quotes and a trailing comment.
import { isJsonObject } from '../platform/json.ts';

/** Text that is not JSON stands for itself, so a bare `ask` works. */
export const decodeString = (raw: string): string => {
  const parsed = tryJson(raw);
  return typeof parsed === 'string' ? parsed : (raw.match(/^(["'])([^"']*)\1\s*(?:\/[/*].*)?$/)?.[2] ?? raw);
};

export const decodeBoolean = (raw: string): boolean | undefined => {
  if (/^-?\d+$/.test(raw)) return Number(raw) !== 0;
  const word = decodeString(raw).trim().toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
};

/** Older releases wrote paths with their backslashes unescaped. */
export const decodeMap = (raw: string): Map<string, string> => {
  const parsed = tryJson(raw) ?? tryJson(raw.replace(/\\\\?/g, '\\\\'));
  const members = Object.entries(isJsonObject(parsed) ? parsed : {});
  return new Map(members.flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : [])));
};

const tryJson = (text: string): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
};
