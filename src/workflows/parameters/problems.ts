import { columnLetters } from '../../spreadsheets/sheet.ts';

/** A cell as Excel shows it: rows count from 1, and columns are letters. */
export type Place = { sheet: string; row: number; column: string; header: string };

export type Problem = Place & {
  type:
    | 'other_model'
    | 'deleted'
    | 'owned'
    | 'stale'
    | 'conflict'
    | 'duplicate'
    | 'type_disagreement'
    | 'read_only'
    | 'bad_value'
    | 'bad_row'
    | 'bad_header'
    | 'refused';
  message: string;
};

/** From places that count from 0. */
export const placeAt = (sheet: string, row: number, column: number, header: string): Place => ({
  sheet,
  row: row + 1,
  column: columnLetters(column),
  header,
});

export const cellName = ({ sheet, row, column }: Place): string => `${sheet}!${column}${row}`;

/** Why worksharing keeps this user from an element. */
export const holdMessage = (reason: 'owned' | 'stale', owner: string, what: string): string =>
  reason === 'owned'
    ? `${what} is owned by ${owner || 'another user'}. Ask them to synchronize and relinquish it.`
    : `${what} has changed in the central model. Reload Latest first.`;
