// A file that names a model on each line, as people, Explorer and PowerShell write one.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import { explainAddress, withoutDirectionMarks } from '../../platform/typed-paths.ts';

// PowerShell's tables and CSV files start with the property's name, and a table underlines it.
const HEADING = /^(?:fullname|name|path|models?|files?|-+|sep=)$/i;
// Format-List writes "FullName : …", and Excel pads a row with empty cells.
const PADDING = /^(?:fullname|name|path) +: +|[,;\t ]+$/gi;

/** The paths, folders and globs in the list's text. Relative ones start at the list's own folder. */
export const readModelList = (text: string, file: string): string[] => {
  const patterns = text.split(/\r\n?|\n/).flatMap((raw, index) => {
    const line = unquote(withoutDirectionMarks(raw).trim().replace(PADDING, ''));
    const resolved = path.resolve(path.dirname(file), line);
    // "#2 Tower.rvt" and a folder called "Models" are what they seem, if they exist.
    if (!line || ((line.startsWith('#') || HEADING.test(line)) && !existsSync(resolved))) return [];
    const problem = explainAddress(line) ?? explainCut(line);
    if (!problem) return resolved;
    throw new Failure('invalid_params', `Nothing was run. ${file}, line ${index + 1}: ${problem}`);
  });
  if (patterns.length > 0) return patterns;
  throw new Failure('invalid_params', `Nothing was run. ${file} names no model. Put a path on each line.`);
};

/** Explorer's "Copy as path" puts quotes round each line. A comment may follow them, or a model's ending. */
const unquote = (line: string): string =>
  line.match(/^(["'])(.*?)\1(?:\s+#.*)?$/)?.[2] ?? line.replace(/(?<=\.(?:rvt|rfa|rte|ifc|ifczip))\s+#.*$/i, '');

const explainCut = (line: string): string | undefined =>
  /(?:\.\.\.|…)$/.test(line)
    ? 'PowerShell cut this path to fit its table. Write the list with: (Get-ChildItem …).FullName > models.txt'
    : undefined;
