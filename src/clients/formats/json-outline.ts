// Finds the members of one object in text that is known to parse. It builds no tree, since Claude Code's file can be
// many megabytes of history around a few lines of servers.
import { lineAt, SyntaxProblem } from './format.ts';

export type Span = { start: number; end: number };
export type Member = Span & { name: string; valueStart: number; comma?: number };
export type Outline = Span & { members: Member[] };

const TRIVIA = /\s+|\/\/[^\r\n]*|\/\*.*?\*\//sy;
const LITERAL = /[\w.+-]+/y;
const LANDMARK = /["/{}[\]]/g;

export const outlineObject = (text: string, start: number): Outline => {
  const members: Member[] = [];
  let at = skipTrivia(text, start + 1);
  while (text[at] === '"') {
    const nameEnd = skipString(text, at);
    const valueStart = skipTrivia(text, skipTrivia(text, nameEnd) + 1);
    const end = skipValue(text, valueStart);
    const next = skipTrivia(text, end);
    const comma = text[next] === ',' ? next : undefined;
    members.push({ name: JSON.parse(text.slice(at, nameEnd)), start: at, valueStart, end, comma });
    at = comma === undefined ? next : skipTrivia(text, next + 1);
  }
  return { start, end: at + 1, members };
};

/** Clients disagree on which of two equal keys counts, so that is refused. */
export const findMember = (text: string, object: Outline, name: string): Member | undefined => {
  const [member, twin] = object.members.filter((candidate) => candidate.name === name);
  if (twin) throw new SyntaxProblem(`"${name}" is there twice`, lineAt(text, twin.start));
  return member;
};

/** The offset of the next thing that is neither space nor comment. */
export const skipTrivia = (text: string, from: number): number => {
  for (let at = from; ; ) {
    const next = skip(TRIVIA, text, at);
    if (next === at) return at;
    at = next;
  }
};

export const commentsIn = (text: string, { start, end }: Span): Span[] => {
  const comments: Span[] = [];
  for (let at = start; at < end; ) {
    const next = text[at] === '"' ? skipString(text, at) : Math.max(at + 1, skip(TRIVIA, text, at));
    if (text[at] === '/') comments.push({ start: at, end: next });
    at = next;
  }
  return comments;
};

const skip = (pattern: RegExp, text: string, at: number): number => {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
};

const skipString = (text: string, start: number): number => {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text[quote - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
};

const skipValue = (text: string, start: number): number => {
  if (text[start] === '"') return skipString(text, start);
  if (text[start] !== '{' && text[start] !== '[') return skip(LITERAL, text, start);
  let at = start;
  let depth = 0;
  do {
    at = skip(LANDMARK, text, at);
    const mark = text[at - 1];
    if (mark === '"') at = skipString(text, at - 1);
    else if (mark === '/') at = skipTrivia(text, at - 1);
    else depth += mark === '{' || mark === '[' ? 1 : -1;
  } while (depth > 0);
  return at;
};
