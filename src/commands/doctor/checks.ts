import type { Check } from '../../doctor/check.ts';
import { safeLine } from '../../platform/text.ts';

const INDENT = ' '.repeat(19);

/** The state is a word, so that it survives a paste into a ticket. */
export const formatCheck = ({ state, link, summary, detail, fix }: Check): string =>
  [`${(state === 'fault' ? 'FAULT' : state).padEnd(9)}${link.padEnd(10)}${summary}`, detail, fix && `Fix: ${fix}`]
    .flatMap((line) => (line ? safeLine(line) : []))
    .join(`\n${INDENT}`);
