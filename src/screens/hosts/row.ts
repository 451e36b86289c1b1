import type { ReactNode } from 'react';
import type { Item } from '../../routing/catalog.ts';
import type { Fact } from '../components/document.tsx';
import type { HostState } from '../live/status.ts';
import type { Words } from '../text/words.ts';

/** A row of the Revit screen. Its optional members say what it is, and so which keys apply. */
export type HostRow = {
  id: string;
  /** For commands. */
  name?: string;
  words: Words;
  cli: string;
  describe: () => ReactNode;
  /** What only support staff need. */
  support?: Fact[];
  pyrevit?: HostState;
  item?: Item;
  folder?: string;
};
