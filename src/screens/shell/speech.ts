// The screen-reader mode draws nothing in place. It appends, in plain sentences, whatever has changed.
import { safeText } from '../../platform/text.ts';
import { textOf } from '../kit/line.ts';
import { type Lines, Pager } from '../kit/pager.ts';

const PAGE_ROWS = 40;
const UNWRAPPED = 4000;

/** A page of a pager, or all of some lines. */
export const readOut = (source: Pager | Lines): string => {
  const pager = source instanceof Pager ? source : new Pager(source);
  const rows = pager.view(UNWRAPPED, source instanceof Pager ? PAGE_ROWS : source.length).map(textOf);
  return [...rows, ...(pager.extent[1] < 1 ? ['Page Down reads on.'] : [])].join('\n');
};

/** The passages that were not there before, without the marks that only serve the eye. */
export const newPassages = (before: string[], after: string[]): string[] =>
  after
    .filter((passage) => passage && !before.includes(passage))
    .map((passage) => safeText(passage).replace(/[●○▌✓×›] ?/g, ''));
