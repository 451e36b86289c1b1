// Makes the caller's source the body of a block. No line moves within it, and no string changes.

export type Block = {
  /** `from __future__` statements, which must come first in the whole text. */
  futures: string[];
  indent: string;
  body: string;
};

type Edit = { from: number; to: number; text: string };

// Without one of these, every line starts outside a string and nothing has to be edited, so the parser is not loaded.
const NEEDS_PARSER = /'''|"""|\\\n|__future__|__doc__/;

/** With the line ends that Python reads. */
export const asSource = (script: string): string => script.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

export const asBlock = async (source: string): Promise<Block> => {
  // A tab keeps the stops of the tabs after it.
  const indent = source.includes('\t') ? '\t' : '    ';
  const { futures, edits, strings } = NEEDS_PARSER.test(source) ? await read(source) : NOTHING;

  const indents: Edit[] = [];
  let next = 0;
  // A form feed sets the column back to 0.
  for (const { index, 0: feeds } of source.matchAll(/(?<=^|\n)(?:[ \t\f]*\f)?(?=[^\n])/g)) {
    while ((strings[next]?.to ?? Number.POSITIVE_INFINITY) <= index) next++;
    const isTaken = (strings[next]?.from ?? index) < index || edits.some(({ from, to }) => from < index && index < to);
    if (!isTaken) indents.push({ from: index + feeds.length, to: index + feeds.length, text: indent });
  }
  return { futures, indent, body: applied(source, [...indents, ...edits]) };
};

type Reading = { futures: string[]; edits: Edit[]; strings: { from: number; to: number }[] };

const NOTHING: Reading = { futures: [], edits: [], strings: [] };

const read = async (source: string): Promise<Reading> => {
  const { childrenOf, parsePython, textOf } = await import('../knowledge/python/parse.ts');
  const tree = parsePython(source);
  const reading: Reading = { futures: [], edits: [], strings: [] };
  tree.iterate({
    enter: ({ name, from, to }) => {
      const isString = name === 'String' || name === 'FormatString';
      if (isString) reading.strings.push({ from, to });
      return !isString;
    },
  });

  const statements = childrenOf(tree.topNode)
    .flatMap((node) => (node.name === 'StatementGroup' ? childrenOf(node) : node))
    .filter(({ name }) => name !== ';');
  for (const [at, statement] of statements.entries()) {
    const { from, to, firstChild } = statement;
    const words = childrenOf(statement).map((node) => textOf(node, source));
    if (at === 0 && words.length === 1 && /^(Continued)?String$/.test(firstChild?.name ?? '')) {
      if (source.includes('__doc__')) reading.edits.push({ from, to: from, text: '__doc__ = ' });
      continue;
    }
    if (words[0] !== 'from' || words[1] !== '__future__') break;
    reading.futures.push(words.join(' '));
    reading.edits.push({ from, to, text: `(${source.slice(from, to).replace(/[^\n]/g, '')})` });
  }
  return reading;
};

/** Edits at one place keep their order. */
const applied = (source: string, edits: Edit[]): string => {
  let done = 0;
  const pieces = edits
    .sort((one, other) => one.from - other.from)
    .map(({ from, to, text }) => {
      const piece = source.slice(done, from) + text;
      done = to;
      return piece;
    });
  return pieces.join('') + source.slice(done);
};
