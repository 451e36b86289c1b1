import type { SyntaxNode } from '@lezer/common';
import { childrenOf } from './parse.ts';

/** A string, or a tuple or list of strings. */
export type Literal = string | string[];

/** The value of an expression that is a plain literal, else undefined. Nothing is evaluated. */
export const literalOf = (node: SyntaxNode | null | undefined, source: string): Literal | undefined => {
  if (node?.name === 'String') return stringValue(source.slice(node.from, node.to));
  if (!node || !/^(ContinuedString|(Parenthesized|Tuple|Array)Expression)$/.test(node.name)) return undefined;
  const items = childrenOf(node)
    .filter((child) => child.name.length > 1)
    .map((child) => literalOf(child, source));
  if (node.name === 'ParenthesizedExpression') return items[0];
  if (!items.every((item) => typeof item === 'string')) return undefined;
  return node.name === 'ContinuedString' ? items.join('') : items;
};

/** The docstring of a module or body, without its indentation. */
export const docstringOf = (body: SyntaxNode | null, source: string): string => {
  const first = body?.getChild('Statement');
  const value = first?.name === 'ExpressionStatement' ? literalOf(first.firstChild, source) : undefined;
  if (typeof value !== 'string') return '';
  const [summary = '', ...lines] = value.split('\n').map((line) => line.trimEnd());
  const margin = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), value.length);
  return [summary.trim(), ...lines.map((line) => line.slice(margin))].join('\n').trim();
};

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '\n': '', '\\': '\\', "'": "'", '"': '"' };

const stringValue = (token: string): string => {
  const [opening = '', prefix = '', quote = ''] = token.match(/^(\w*)('''|"""|'|")/) ?? [];
  const text = token.slice(opening.length, -quote.length).replace(/\r\n?/g, '\n');
  if (/r/i.test(prefix)) return text;
  return text.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)/gs, (whole, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  );
};
