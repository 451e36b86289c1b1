import { stringifyJson } from '../platform/json.ts';

/** Clients cut or refuse results above 30,000 characters. */
export const MAX_REPLY_CHARACTERS = 29_900;

/** The method under which a reply that is too long is journaled, as `{text}`. */
export const KEPT_REPLY = 'reply';

export type Page = { offset: number; length: number; total_length: number; next_offset: number | null; text: string };

/** A slice of `text` that takes at most `room` characters once escaped. Pages put end to end give the text exactly. */
export const pageOf = (text: string, room: number, offset: number = 0, length: number = room): Page => {
  const start = Math.min(offset, text.length);
  let end = Math.min(text.length, start + Math.min(length, room));
  for (
    let size = sizeOf(text.slice(start, end));
    size > room && end - start > 1;
    size = sizeOf(text.slice(start, end))
  ) {
    end = start + Math.max(1, Math.floor(((end - start) * room) / size) - 1);
  }
  // Half a surrogate pair is not valid text for clients that hold UTF-8.
  if (end < text.length && /[\ud800-\udbff]/.test(text.charAt(end - 1))) end += end - start > 1 ? -1 : 1;
  return {
    offset: start,
    length: end - start,
    total_length: text.length,
    next_offset: end < text.length ? end : null,
    text: text.slice(start, end),
  };
};

export const sizeOf = (value: unknown): number => stringifyJson(value).length;

/** The first items, as many as fit in `room` characters. */
export const fitting = <T>(items: T[], room: number): T[] => {
  let left = room;
  const end = items.findIndex((item) => {
    left -= sizeOf(item);
    return left < 0;
  });
  return end < 0 ? items : items.slice(0, end);
};
