// RevitDevTool's hosts and what each offers, as rows of the Revit screen.

import { count } from '../../platform/text.ts';
import { allowTool, disallowTool, isAllowed } from '../../routing/allowed.ts';
import type { Item } from '../../routing/catalog.ts';
import type { HostView } from '../../routing/hosts.ts';
import { confirm } from '../shell/dialog.tsx';
import type { Notice } from '../shell/store.ts';
import { shellWord } from '../text/shell-word.ts';
import { muted, type Phrase, toned } from '../text/words.ts';
import { allowWarning, catalogDetails, itemDetails } from './details.tsx';
import type { HostRow } from './row.ts';

export const routedRows = (view: HostView): HostRow[] => {
  const { host, label, state, catalog, problem } = view;
  const summary =
    state === 'ready'
      ? muted(count(catalog?.items.length ?? 0, 'item'))
      : toned(state, state === 'failed' ? 'bad' : 'wait');
  const heading: HostRow = {
    id: host.pipe,
    words: [
      toned('● ', problem ? 'warning' : 'good'),
      toned('Add-in tools', 'strong'),
      ` in ${plainLabel(view)} `,
      summary,
    ],
    cli: 'hosts list',
    describe: () => catalogDetails(view, plainLabel(view)),
    support: [
      ['Host', label],
      ['Pipe', host.pipe],
      ['Updates', view.updates === 'pushed' ? 'announced by the host' : 'found by asking now and then'],
    ],
  };
  return [heading, ...(catalog?.items ?? []).map((item) => itemRow(item, plainLabel(view)))];
};

export const toggleAllowed = async (item: Item): Promise<Notice | undefined> => {
  if (isAllowed(item)) {
    disallowTool(item);
    return { text: `${item.name} needs approval again.`, cli: `hosts disallow ${shellWord(item.name)}` };
  }
  if (!(await confirm(`Always allow ${item.name}?`, allowWarning(item), 'Allow'))) return undefined;
  allowTool(item);
  return { text: `${item.name} is allowed.` };
};

export const needsApproval = ({ kind, readOnly }: Item): boolean => kind === 'tool' && !readOnly;

const plainLabel = ({ label }: HostView): string => label.replace(/\s*\(pid \d+\)/, '');

const itemRow = (item: Item, label: string): HostRow => {
  const access = accessOf(item);
  return {
    id: `${item.host.pipe} ${item.kind} ${item.name}`,
    name: item.id,
    item,
    words: ['  ', { ...access, text: access.text.padEnd(10) }, item.name, muted(`  ${item.description.slice(0, 200)}`)],
    cli: `hosts search ${shellWord(item.name)}`,
    describe: () => itemDetails(item, label, access),
    support: [['Id', item.id]],
  };
};

const accessOf = (item: Item): Phrase => {
  if (!needsApproval(item)) return muted(item.kind === 'tool' ? 'read-only' : item.kind);
  return isAllowed(item) ? toned('allowed', 'person') : toned('asks', 'accent');
};
