import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import { isJsonObject } from '../../platform/json.ts';
import { lineAt, type Parsed, SyntaxProblem } from './format.ts';

/** Reads JSON as the most lenient client does: with comments, trailing commas, or nothing in it at all. */
export const parseJsonConfig = (text: string): Parsed => {
  const { root = {}, ...lines } = parseStrict(text) ?? parseLenient(text);
  if (!isJsonObject(root)) throw new SyntaxProblem('it must hold an object', lineAt(text, text.search(/\S/)));
  return { root, ...lines };
};

type Loose = Omit<Parsed, 'root'> & { root: unknown };

const parseStrict = (text: string): Loose | undefined => {
  try {
    return { root: JSON.parse(text) };
  } catch {
    return undefined;
  }
};

const parseLenient = (text: string): Loose => {
  const errors: ParseError[] = [];
  const found: Loose = { root: undefined };
  try {
    found.root = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new SyntaxProblem('it is nested too deeply', 1);
  }
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new SyntaxProblem(cause.toLowerCase(), lineAt(text, error.offset));
  }
  let commaOffset = 0;
  visit(
    text,
    {
      onComment: (offset): void => {
        found.commentLine ??= lineAt(text, offset);
      },
      onSeparator: (_, offset): void => {
        commaOffset = offset;
      },
      // A trailing comma is the only error that can be left.
      onError: (): void => {
        found.trailingCommaLine ??= lineAt(text, commaOffset);
      },
    },
    { allowEmptyContent: true },
  );
  return found;
};
