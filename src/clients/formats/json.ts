import type { JsonObject } from '../../platform/json.ts';
import {
  afterLineEnd,
  beforeLineEnd,
  type EntryPath,
  type Format,
  lineAt,
  lineEndOf,
  type Scaffold,
  splice,
} from './format.ts';
import { appendMember, emptySpaceOf, holdsOnly, removeMember, render, replaceValue } from './json-members.ts';
import { findMember, type Member, type Outline, outlineObject, skipTrivia } from './json-outline.ts';
import { parseJsonConfig } from './json-parse.ts';

const add = (text: string, { key, name }: EntryPath, entry: JsonObject): { text: string; scaffold: Scaffold } => {
  if (skipTrivia(text, 0) === text.length) {
    const root = render(text, { [key]: { [name]: entry } }, '');
    const added = text === '' || text.endsWith('\n') ? root + lineEndOf(text) : lineEndOf(text) + root;
    return { text: text + added, scaffold: { made: 'root' } };
  }
  const root = outlineRoot(text);
  const parent = findMember(text, root, key);
  if (!parent) {
    const scaffold: Scaffold = { made: 'parent', emptySpace: emptySpaceOf(text, root) };
    return { text: appendMember(text, root, key, { [name]: entry }), scaffold };
  }
  const servers = outlineObject(text, parent.valueStart);
  return { text: appendMember(text, servers, name, entry), scaffold: { emptySpace: emptySpaceOf(text, servers) } };
};

const update = (original: string, path: EntryPath, fields: JsonObject): string => {
  const { valueStart } = locate(original, path).member;
  let text = original;
  for (const [field, value] of Object.entries(fields)) {
    const entry = outlineObject(text, valueStart);
    const member = findMember(text, entry, field);
    text = member ? replaceValue(text, member, value) : appendMember(text, entry, field, value);
  }
  return text;
};

const remove = (text: string, path: EntryPath, { made, emptySpace }: Scaffold): string => {
  const { root, parent, servers, member } = locate(text, path);
  if (!made) return removeMember(text, servers, member, emptySpace);
  if (!holdsOnly(text, servers, member)) return removeMember(text, servers, member);
  if (made === 'parent' || !holdsOnly(text, root, parent)) return removeMember(text, root, parent, emptySpace);
  const end = afterLineEnd(text, root.end);
  return splice(text, end === root.end ? beforeLineEnd(text, root.start) : root.start, end);
};

const lineOf = (text: string, keys: string[]): number => {
  let offset = skipTrivia(text, 0);
  for (const key of keys) offset = findMember(text, outlineObject(text, offset), key)?.valueStart ?? offset;
  return lineAt(text, offset);
};

export const json: Format = {
  parse: parseJsonConfig,
  add,
  update,
  remove,
  lineOf,
  show: ({ name }, entry): string => `"${name}": ${JSON.stringify(entry, undefined, 2)}`,
};

const outlineRoot = (text: string): Outline => outlineObject(text, skipTrivia(text, 0));

type Located = { root: Outline; parent: Member; servers: Outline; member: Member };

const locate = (text: string, { key, name }: EntryPath): Located => {
  const root = outlineRoot(text);
  const parent = findMember(text, root, key);
  const servers = parent && outlineObject(text, parent.valueStart);
  const member = servers && findMember(text, servers, name);
  if (!parent || !servers || !member) throw new Error(`There is no entry "${name}" to change`);
  return { root, parent, servers, member };
};
