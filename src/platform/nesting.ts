/** The host's JSON library refuses 64 levels, and its envelope takes some. */
export const MAX_NESTING = 60;

export const isTooDeep = (value: unknown, levels: number = MAX_NESTING): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((member) => isTooDeep(member, levels - 1)));

/** A copy with a note in place of whatever is nested deeper than can be written. */
export const cutDepth = (value: unknown, levels: number = MAX_NESTING * 4): unknown => {
  if (!isTooDeep(value, levels)) return value;
  if (levels === 0) return '(nested too deeply to show)';
  if (Array.isArray(value)) return value.map((member) => cutDepth(member, levels - 1));
  return Object.fromEntries(
    Object.entries(value as object).map(([key, member]) => [key, cutDepth(member, levels - 1)]),
  );
};
