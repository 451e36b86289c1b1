import type { Item } from '../../routing/catalog.ts';
import type { Line } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import type { HostState } from '../live/status.ts';

/** A row of the Hosts screen. Its optional members say what it is, and so which keys apply. */
export type HostRow = {
  id: string;
  /** For commands. */
  name?: string;
  line: Line;
  cli: string;
  describe: () => Lines;
  pyrevit?: HostState;
  item?: Item;
  folder?: string;
};
