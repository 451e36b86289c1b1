import type { ReactNode } from 'react';
import { pythonLines } from '../text/python-lines.ts';
import { Lines } from './scroll-view.tsx';

/** It brings the parser with it, so import it when it is first needed. */
export const Python = ({ children, failingLine }: { children: string; failingLine?: number }): ReactNode => (
  <Lines source={pythonLines(children, failingLine)} reveal={failingLine && failingLine - 1} />
);
