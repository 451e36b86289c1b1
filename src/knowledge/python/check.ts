import type { SyntaxNode } from '@lezer/common';
import { type Position, parsePython, positionAt } from './parse.ts';

export type SyntaxFault = Position & { message: string };

/**
 * The first place where `source` is neither Python 2 nor Python 3. Nothing is run. It checks grammar only, and leans
 * towards accepting: `1 = x` passes, and the engine refuses it later.
 */
export const findSyntaxError = (source: string): SyntaxFault | undefined => {
  const cursor = parsePython(source).cursor();
  do {
    const { type, node } = cursor;
    if (type.isError && BEYOND_GRAMMAR.test(source.slice(0, node.to + 1))) return undefined;
    const fault = type.isError ? describe(node, source) : (openString(node, source) ?? strayIndent(node, source));
    if (fault) return { ...positionAt(source, fault.offset), message: fault.message };
  } while (cursor.next());
  return undefined;
};

type Fault = { offset: number; message: string };

// The grammar loses its way in `with (a, b):` and `case Point():`, so an error after one of them proves nothing.
const BEYOND_GRAMMAR = /^[ \t]*(with[ \t]*\(|case .*\(\))/m;

const describe = (error: SyntaxNode, source: string): Fault => {
  const { parent } = error;
  const rest = source.slice(error.from);
  const opener = parent?.firstChild;
  if (opener && ['(', '[', '{'].includes(opener.name) && !rest.trim()) {
    return { offset: opener.from, message: `"${opener.name}" is never closed` };
  }
  if (parent?.name === 'Body' && error.prevSibling?.name === ':') {
    return { offset: error.prevSibling.from, message: 'an indented block must follow ":"' };
  }
  const [, gap = '', token = '#'] = rest.match(/^([ \t]*)(\w+|\S)?/u) ?? [];
  return token === '#'
    ? { offset: error.from, message: 'the line ends too early' }
    : { offset: error.from + gap.length, message: `unexpected "${token}"` };
};

// The parser is made for editors, and lets the next two pass.

const openString = (node: SyntaxNode, source: string): Fault | undefined => {
  if (node.name !== 'String' && node.name !== 'FormatString') return undefined;
  const text = source.slice(node.from, node.to);
  const [opening = '', quote = ''] = text.match(/^\w*('''|"""|'|")/) ?? [];
  const isClosed = text.length >= opening.length + quote.length && text.endsWith(quote);
  return isClosed ? undefined : { offset: node.from, message: 'this string is never closed' };
};

const strayIndent = (node: SyntaxNode, source: string): Fault | undefined => {
  const { parent } = node;
  if (!parent || !['Script', 'Body'].includes(parent.name) || [':', 'Comment'].includes(node.name)) return undefined;
  let above = parent.name === 'Body' ? node.prevSibling : undefined;
  while (above?.name === 'Comment') above = above.prevSibling;
  if (above?.name === ':') return undefined;
  const [indent, expected] = [indentOf(node, source), above ? indentOf(above, source) : 0];
  return indent === undefined || expected === undefined || indent === expected
    ? undefined
    : { offset: node.from, message: 'this indentation matches no open block' };
};

/** Undefined when the statement does not start its line. */
const indentOf = (statement: SyntaxNode, source: string): number | undefined => {
  let start = statement.from;
  while (source[start - 1] === ' ' || source[start - 1] === '\t') start--;
  if (
    !/^[\r\n\f\uFEFF]?$/.test(source[start - 1] ?? '') ||
    /\\\r?\n$/.test(source.slice(Math.max(0, start - 3), start))
  ) {
    return undefined;
  }
  return [...source.slice(start, statement.from)].reduce(
    (width, mark) => width + (mark === ' ' ? 1 : 8 - (width % 8)),
    0,
  );
};
