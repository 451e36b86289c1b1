import type { SyntaxNode, Tree } from '@lezer/common';
import { parser } from '@lezer/python';

export type Position = { line: number; column: number };

/** Parses Python 2 or 3. The tree's offsets are those of `source`. */
export const parsePython = (source: string): Tree =>
  parser.parse(RESPELLINGS.reduce((text, [pattern, respelling]) => text.replace(pattern, respelling), source));

/** Both count from 1. */
export const positionAt = (source: string, offset: number): Position => {
  const lines = source.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: [...(lines.at(-1) ?? '')].length + 1 };
};

export const textOf = (node: SyntaxNode | null | undefined, source: string): string =>
  node ? source.slice(node.from, node.to) : '';

/** The source without its strings and comments, so that a pattern sees only code. */
export const codeOnly = (source: string): string => {
  let [code, done] = ['', 0];
  parsePython(source).iterate({
    enter: ({ name, from, to }) => {
      if (name === 'String' || name === 'Comment') [code, done] = [`${code}${source.slice(done, from)} `, to];
    },
  });
  return code + source.slice(done);
};

/** Comments are left out. */
export const childrenOf = (node: SyntaxNode): SyntaxNode[] => {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.name !== 'Comment') children.push(child);
  }
  return children;
};

// Valid Python that the grammar lacks, respelled at the same length as something that it has. No quote is touched, so
// a match inside a string or comment does no harm.
const RESPELLINGS: [RegExp, string][] = [
  [/^\uFEFF/, '\n'],
  [/\\\r\n/g, ' \\\n'],
  [/\r\n/g, ' \n'],
  // A form feed that starts a line is no indent. Any other may be inside a string, which a line end would cut.
  [/\r|(?<=^|(?<!\\)\n)\f/g, '\n'],
  [/\f/g, ' '],
  [/\byield(?=[ \t]*(?:[)#;\n]|$))/g, 'yiel_'],
  [/(?<![\w.])(\d+)\.(?=[eE][-+]?\d|[jJ]\b|[^\w.]|$)/g, '$10'],
  [/\bas(?=[ \t]*[([]|[ \t]+\w+[.[])/g, 'or'],
  // The rest is Python 2.
  [/(?<![\w.])(\d+|0[xX][\da-fA-F]+)[lL]\b/g, '$10'],
  [/(?<![\w\\])[uU](?=[rR]['"])/g, 'b'],
  [/`([^`\n]+)`/g, '($1)'],
  [/\bprint([ \t]*)>>/g, 'yield$1  '],
  [/\bprint(?=[ \t]*['"]|[ \t]+(?!(?:if|else|for|in|is|and|or|as)\b)[\w[{])/g, 'yield'],
  [/(?<![\w.])exec(?=[ \t]+[\w'"])/g, 'not '],
];
