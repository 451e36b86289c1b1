import type { ReactNode } from 'react';
import type { Item } from '../../routing/catalog.ts';
import type { HostState } from '../live/status.ts';
import type { Words } from '../text/words.ts';

/** A row of the Hosts screen. Its optional members say what it is, and so which keys apply. */
export type HostRow = {
  id: string;
  /** For commands. */
  name?: string;
  words: Words;
  cli: string;
  describe: () => ReactNode;
  pyrevit?: HostState;
  item?: Item;
  folder?: string;
};
