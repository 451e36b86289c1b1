import type { SyntaxNode, Tree } from '@lezer/common';
import { parser } from '@lezer/python';

export type Position = { line: number; column: number };

/** Parses Python 2 or 3. The tree's offsets are those of `source`. */
export const parsePython = (source: string): Tree => {
  const respelled = RESPELLINGS.reduce((text, [pattern, respelling]) => text.replace(pattern, respelling), source);
  // The grammar ends a string at a backslash that continues it. So lines are joined first, but for those of comments.
  let joined = respelled.replaceAll('\\\n', '  ');
  for (;;) {
    const tree = parser.parse(joined);
    const at = joined === respelled ? undefined : firstJoinedComment(tree, respelled);
    if (at === undefined) return tree;
    joined = `${joined.slice(0, at)}\\\n${joined.slice(at + 2)}`;
  }
};

const firstJoinedComment = (tree: Tree, original: string): number | undefined => {
  for (const cursor = tree.cursor(); cursor.next(); ) {
    const at = cursor.name === 'Comment' ? original.slice(cursor.from, cursor.to).indexOf('\\\n') : -1;
    if (at >= 0) return cursor.from + at;
  }
  return undefined;
};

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
  [/[\r\f]/g, '\n'],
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
