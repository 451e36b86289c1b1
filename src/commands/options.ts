// Options that several commands share. Every command loads this, so it imports next to nothing.
import { InvalidArgumentError, Option } from '@commander-js/extra-typings';

export const jsonOption = (): Option<'--json'> => new Option('--json', 'print JSON');

export const revitOption = (): Option<'--revit <r>'> =>
  new Option('--revit <r>', 'a Revit year, a process id, a clone, or "practice"; needed when several run');

export const documentOption = (): Option<'--document <d>'> =>
  new Option('--document <d>', "the document's title or path (default: the one active now)");

/** A parser for a number from `min` to `max`. */
export const numberIn =
  (min: number, max: number) =>
  (text: string): number => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };

/** A parser for one of `words`, in any case. */
export const oneOf =
  <Word extends string>(words: readonly Word[]) =>
  (text: string): Word => {
    const word = words.find((candidate) => fold(candidate) === fold(text));
    if (word) return word;
    throw new InvalidArgumentError(`Choose from: ${words.join(', ')}.`);
  };

const fold = (word: string): string => word.trim().toLowerCase().replace(/[-_]/g, '');

export const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

export const outOption = (): Option<'--out <file>'> =>
  new Option('--out <file>', 'write the rows to this .xlsx or .csv');

export const overwriteOption = (): Option<'--overwrite'> =>
  new Option('--overwrite', 'replace a results file that somebody else made or edited');

export const separatorOption = (): Option<'--separator <s>', undefined, undefined, ',' | ';'> =>
  new Option(
    '--separator <s>',
    'for a CSV: "," or ";", with which come decimal commas (default: the setting csv_separator)',
  ).argParser(oneOf([',', ';'] as const));
