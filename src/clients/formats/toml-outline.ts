import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { SyntaxProblem } from './format.ts';

/** A table, or a key with its `value`. It spans whole lines, without the last line end. */
export type Item = { keys: (string | number)[]; start: number; end: number; value?: { start: number; end: number } };

/** Every table and key, in order, each with its full path. */
export const outlineToml = (text: string): Item[] => {
  const lines = ({ range: [start, end] }: AST.TOMLNode): { start: number; end: number } => {
    const lineEnd = /\r?\n|$/g;
    lineEnd.lastIndex = end;
    return { start: text.lastIndexOf('\n', start) + 1, end: lineEnd.exec(text)?.index ?? end };
  };
  const keyItem = (node: AST.TOMLKeyValue, table: Item['keys']): Item => ({
    keys: [...table, ...node.key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value))],
    ...lines(node),
    value: { start: node.value.range[0], end: node.value.range[1] },
  });
  return parseTree(text).body[0].body.flatMap((node) =>
    node.type === 'TOMLKeyValue'
      ? [keyItem(node, [])]
      : [{ keys: node.resolvedKey, ...lines(node) }, ...node.body.map((child) => keyItem(child, node.resolvedKey))],
  );
};

export const isUnder = (item: Item, keys: string[]): boolean => keys.every((key, index) => item.keys[index] === key);

export const isAt = (item: Item, keys: string[]): boolean => item.keys.length === keys.length && isUnder(item, keys);

const parseTree = (text: string): AST.TOMLProgram => {
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    throw error instanceof ParseError ? new SyntaxProblem(error.message.toLowerCase(), error.lineNumber) : error;
  }
};
