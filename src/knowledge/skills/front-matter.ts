export type FrontMatter = { fields: Map<string, string>; body: string };

/**
 * Fields split at their first colon, as pyRevit reads them, so `description: Walls: all kinds` is fine. Quotes and
 * wrapped lines, which people write out of YAML habit, work too.
 */
export const splitFrontMatter = (saved: string): FrontMatter => {
  const text = saved.replace(/\r\n?/g, '\n');
  const [whole = '', block = ''] = text.match(/^\s*---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/) ?? [];
  const fields = new Map<string, string>();
  for (const entry of block.split(/\n(?=\S)/)) {
    const [, key, value = ''] = entry.match(/^\s*([\w-]+)[ \t]*:(.*)/s) ?? [];
    const words = value.replace(/^[ \t]*[>|][-+]?[ \t]*\n/, '').replace(/\s+/g, ' ');
    if (key) fields.set(key.toLowerCase(), words.trim().replace(/^(["'])(.*)\1$/, '$2'));
  }
  return { fields, body: text.slice(whole.length) };
};
