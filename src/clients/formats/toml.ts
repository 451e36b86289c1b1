import { parse, stringify, TomlError } from 'smol-toml';
import type { JsonObject } from '../../platform/json.ts';
import {
  afterLineEnd,
  beforeLineEnd,
  type EntryPath,
  type Format,
  lineAt,
  lineEndOf,
  type Parsed,
  type Scaffold,
  SyntaxProblem,
  splice,
} from './format.ts';
import { type Item, isAt, isUnder, outlineToml } from './toml-outline.ts';

const parseToml = (text: string): Parsed => {
  try {
    return { root: parse(text, { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file.
    throw new SyntaxProblem(error.message.replace(/^Invalid TOML document: |\n.*/gs, ''), error.line);
  }
};

const show = ({ key, name }: EntryPath, entry: JsonObject): string =>
  [`[${key}.${name}]`, ...Object.entries(entry).map(([field, value]) => `${field} = ${render(value)}`)].join('\n');

/** The table goes last, but before a final line end, so that the file ends as it did. */
const add = (text: string, path: EntryPath, entry: JsonObject): { text: string; scaffold: Scaffold } => {
  if (path.key in parseToml(text).root) outlineFor(text, path);
  const lineEnd = lineEndOf(text);
  const table = show(path, entry).replaceAll('\n', lineEnd);
  const at = beforeLineEnd(text, text.length);
  return { text: text === '' ? table + lineEnd : splice(text, at, at, lineEnd + lineEnd + table), scaffold: {} };
};

const update = (original: string, path: EntryPath, fields: JsonObject): string => {
  const keys = [path.key, path.name];
  let text = original;
  for (const [field, value] of Object.entries(fields)) {
    const items = outlineFor(text, path);
    const table = items.find((item) => isAt(item, keys) && !item.value);
    if (!table) throw new SyntaxProblem(`the entry must be a [${keys.join('.')}] table`, lineOf(text, keys));
    const old = items.find((item) => isAt(item, [...keys, field]))?.value;
    text = old
      ? splice(text, old.start, old.end, render(value))
      : splice(text, table.end, table.end, `${lineEndOf(text)}${field} = ${render(value)}`);
  }
  return text;
};

/** Takes out the table and its sub-tables, wherever they are, each with the blank line above it. */
const remove = (original: string, path: EntryPath): string => {
  const ours = outlineFor(original, path).filter((item) => isUnder(item, [path.key, path.name]));
  const outermost = ours.filter((item) => !ours.some((other) => other.start < item.start && item.end <= other.end));
  let text = original;
  for (const { start, end } of outermost.reverse()) {
    const from = beforeLineEnd(text, beforeLineEnd(text, start));
    text = splice(text, from, start === 0 ? afterLineEnd(text, end) : end);
  }
  return text;
};

const lineOf = (text: string, keys: string[]): number =>
  lineAt(text, outlineToml(text).find((item) => isUnder(item, keys))?.start ?? 0);

export const toml: Format = { parse: parseToml, add, update, remove, show, lineOf };

/** An inline table is closed: no later table may add to it. */
const outlineFor = (text: string, { key }: EntryPath): Item[] => {
  const items = outlineToml(text);
  const inline = items.find((item) => isAt(item, [key]) && item.value);
  if (inline) throw new SyntaxProblem(`each server must be a [${key}.<name>] table`, lineAt(text, inline.start));
  return items;
};

const render = (value: unknown): string => {
  if (Array.isArray(value)) return `[${value.map(render).join(', ')}]`;
  // Inside a mixed array even a table is written on one line.
  return stringify({ v: [value, 0] }).slice('v = [ '.length, -', 0 ]\n'.length);
};
