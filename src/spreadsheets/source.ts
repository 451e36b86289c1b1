import { type Sheet, toCell } from './sheet.ts';

/** Where a file's content came from. Give it redacted, like the content. */
export type Source = {
  /** Its path, or else its title. */
  model?: string;
  /** When the model was read, in milliseconds. */
  time: number;
  requestId?: string;
  title?: string;
  isPractice: boolean;
  /** Such as `2026`. */
  revit?: string;
  /** What became of a change, or of a batch. */
  outcome?: string;
  warnings: string[];
  /** Further lines for the reader, each with its label. */
  notes?: [label: string, text: string][];
};

const MAX_WARNINGS = 20;

export const sourceSheet = (source: Source): Sheet => ({
  name: 'Source',
  columns: [{ header: 'Source' }, { header: 'Detail' }],
  rows: [...describe(source), ...(source.notes ?? [])].map((row) => row.map(toCell)),
});

/** For a CSV, where it is the header of a last, empty column: the table stays a table, and sorting leaves it in place. */
export const sourceHeader = (source: Source): string =>
  ['Source: pyrevit-tui', ...describe(source).map((fact) => fact.join(': '))].join(' | ').replace(/[\s;]+/g, ' ');

export const isSourceHeader = (header: string): boolean => /^source: pyrevit-tui/i.test(header);

const describe = ({
  model,
  time,
  requestId,
  title,
  isPractice,
  revit,
  outcome,
  warnings,
}: Source): [string, string][] => {
  const facts: [string, string | undefined][] = [
    ['Model', model],
    ['Read from', isPractice ? 'The practice host, not Revit' : revit && `Revit ${revit}`],
    ['Time', `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC`],
    ['Title', title],
    ['Request', requestId],
    ['Outcome', outcome],
    ...warnings.slice(0, MAX_WARNINGS).map((warning): [string, string] => ['Warning', warning]),
    ['Warning', warnings.length > MAX_WARNINGS ? `And ${warnings.length - MAX_WARNINGS} more.` : undefined],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
};
