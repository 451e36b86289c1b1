import type { ReactNode } from 'react';
import type { PanelProps } from '../panels/panel.ts';
import type { List } from '../shell/list.ts';
import { Scrollbar } from './pane.tsx';
import { Table, type TableProps } from './table.tsx';

type Props<Item> = PanelProps &
  Pick<TableProps<Item>, 'columns' | 'banner'> & { list: List<Item>; hidesSelection?: boolean };

const FEWEST_ROWS_UNDER_HEADING = 3;

/** The rows of a list that are in view, however many it has, as a child of a `Pane`. */
export const ListView = <Item,>({ list, height, top, hidesSelection, ...table }: Props<Item>): ReactNode => {
  const hasHeading = height > FEWEST_ROWS_UNDER_HEADING && table.columns.some(({ title }) => title);
  const { items, selected, extent } = list.window(hasHeading ? height - 1 : height);
  return (
    <>
      <Table
        {...table}
        items={items}
        selected={hidesSelection ? undefined : selected}
        idOf={list.idOf}
        hasHeading={hasHeading}
      />
      <Scrollbar extent={extent} height={height} top={top} />
    </>
  );
};
