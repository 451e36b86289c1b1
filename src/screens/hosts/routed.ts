// RevitDevTool's hosts and what each offers, as rows of the Hosts screen.

import { count } from '../../platform/text.ts';
import { allowTool, disallowTool, isAllowed } from '../../routing/allowed.ts';
import type { Item } from '../../routing/catalog.ts';
import type { HostView } from '../../routing/hosts.ts';
import { bullets, facts, paragraph, section, stack } from '../kit/blocks.ts';
import { json } from '../kit/json.ts';
import { fit, line, muted, type Span, span } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import { shellWord } from '../kit/shell-word.ts';
import { confirm } from '../shell/dialog.ts';
import type { Notice } from '../shell/store.ts';
import type { HostRow } from './row.ts';

export const routedRows = (view: HostView): HostRow[] => {
  const { host, label, state, catalog, problem } = view;
  const summary =
    state === 'ready'
      ? muted(count(catalog?.items.length ?? 0, 'item'))
      : span(state, state === 'failed' ? 'bad' : 'wait');
  const heading: HostRow = {
    id: host.pipe,
    line: line(span('● ', problem ? 'warning' : 'good'), span('Catalog', 'strong'), ` of ${label} `, summary),
    cli: 'hosts list',
    describe: () =>
      stack(
        paragraph(`The tools and resources of ${label}`, 'strong'),
        paragraph(problem ?? '', 'bad'),
        !host.practice &&
          paragraph('Its tools have no rollback. One that is not marked read-only needs your approval.', 'muted'),
        facts([
          ['Pipe', host.pipe],
          ['Changes', view.updates === 'pushed' ? 'announced by the host' : 'found by asking now and then'],
        ]),
        section('Notes', bullets(catalog?.notes ?? [], 'warning')),
      ),
  };
  return [heading, ...(catalog?.items ?? []).map((item) => itemRow(item, label))];
};

export const toggleAllowed = async (item: Item): Promise<Notice | undefined> => {
  if (isAllowed(item)) {
    disallowTool(item);
    return { text: `${item.name} needs approval again.`, cli: `hosts disallow ${shellWord(item.name)}` };
  }
  const warning = `Agents may then run ${item.name} with ANY arguments, unasked, until its definition changes.`;
  if (!(await confirm(`Always allow ${item.name}?`, stack(paragraph(warning, 'warning'), definitionOf(item)), 'Allow')))
    return undefined;
  allowTool(item);
  return { text: `${item.name} is allowed.` };
};

export const needsApproval = ({ kind, readOnly }: Item): boolean => kind === 'tool' && !readOnly;

const itemRow = (item: Item, label: string): HostRow => {
  const access = accessOf(item);
  return {
    id: `${item.host.pipe} ${item.kind} ${item.name}`,
    name: item.id,
    item,
    line: line('  ', fit(access, 10), item.name, muted(`  ${item.description.slice(0, 200)}`)),
    cli: `hosts search ${shellWord(item.name)}`,
    describe: () =>
      stack(
        paragraph(item.name, 'strong'),
        facts([
          ['Host', label],
          ['Access', access],
          ['Id', item.id],
        ]),
        definitionOf(item),
      ),
  };
};

const accessOf = (item: Item): Span => {
  if (!needsApproval(item)) return muted(item.kind === 'tool' ? 'read-only' : item.kind);
  return isAllowed(item) ? span('allowed', 'person') : span('asks', 'accent');
};

const definitionOf = ({ description, schema }: Item): Lines =>
  stack(section('Description', paragraph(description)), section('Arguments', json(schema)));
