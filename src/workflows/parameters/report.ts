// What the caller of an import is told.
import { count } from '../../platform/text.ts';
import type { Cell } from '../../spreadsheets/sheet.ts';
import type { Change } from './change.ts';
import { shownValue } from './export-sheet.ts';
import type { Plan } from './plan.ts';
import { cellName, type Problem } from './problems.ts';
import { unitLabel } from './units.ts';

/** `refused`: problems stop it. `not_kept`: the change ran or was sent, and its own verdict says what became of it. */
export type ImportStatus = 'planned' | 'applied' | 'no_changes' | 'refused' | 'not_kept';

export type ShownEdit = {
  cell: string;
  id: number | string;
  parameter: string;
  from: Cell;
  to: Cell;
  unit?: string;
  /** For a type's parameter: its name, and how many instances the change affects. */
  type?: string;
  instances?: number;
};

export type ImportReport = {
  status: ImportStatus;
  summary: string;
  file: string;
  edit_count: number;
  problem_count: number;
  /** Those of types come first, since each reaches many elements. */
  edits: ShownEdit[];
  problems: (Problem & { cell: string })[];
  notes: string[];
};

const MAX_GROUPS = 8;

export const reportOn = (file: string, plan: Plan, status: ImportStatus): ImportReport => {
  const { changes, problems, settled } = plan;
  const notes = settled > 0 ? [...plan.notes, `The model already has ${count(settled, 'edited value')}.`] : plan.notes;
  return {
    ...{ status, summary: summarize(plan, status), file, edit_count: changes.length, problem_count: problems.length },
    edits: changes.map(shownEdit),
    problems: problems.toSorted(byPlace).map((problem) => ({ cell: cellName(problem), ...problem })),
    notes,
  };
};

const byPlace = (one: Problem, other: Problem): number =>
  one.sheet === other.sheet ? one.row - other.row : one.sheet < other.sheet ? -1 : 1;

const summarize = ({ changes, problems }: Plan, status: ImportStatus): string => {
  const values = `${count(changes.length, 'value')}${changes.length > 0 ? `: ${describeGroups(changes)}` : ''}`;
  const found = count(problems.length, 'problem');
  const skipped = problems.length > 0 ? ` Skipped ${found}.` : '';
  switch (status) {
    case 'no_changes':
      return `Nothing to change.${skipped}`;
    case 'refused':
      return `Nothing was changed, because of ${found}.${changes.length > 0 ? ` The other cells would change ${values}.` : ''}`;
    case 'planned':
      return `Nothing was changed yet. It would change ${values}.${problems.length > 0 ? ` It would skip ${found}.` : ''}`;
    case 'applied':
      return `Changed ${values}.${skipped}`;
    case 'not_kept':
      return `The import was to change ${values}.`;
  }
};

/** Such as "Mark on 102 elements, Fire Rating on 2 types with 89 instances". */
const describeGroups = (changes: Change[]): string => {
  const groups = new Map<string, { name: string; holders: number; instances?: number }>();
  for (const { parameter, type } of changes.toSorted((one, other) => Number(!one.type) - Number(!other.type))) {
    const key = `${Boolean(type)} ${parameter}`;
    const { holders = 0, instances = 0 } = groups.get(key) ?? {};
    groups.set(key, { name: parameter, holders: holders + 1, instances: type && instances + type.instances });
  }
  const described = [...groups.values()].map(({ name, holders, instances }) =>
    instances === undefined
      ? `${name} on ${count(holders, 'element')}`
      : `${name} on ${count(holders, 'type')} with ${count(instances, 'instance')}`,
  );
  const rest = described.length - MAX_GROUPS;
  return [...described.slice(0, MAX_GROUPS), ...(rest > 0 ? [`and ${count(rest, 'other parameter')}`] : [])].join(', ');
};

const shownEdit = ({ place, id, parameter, from, to, unit, type }: Change): ShownEdit => ({
  cell: cellName(place),
  id: Number.isSafeInteger(Number(id)) ? Number(id) : id,
  ...{ parameter, from: shownValue(from), to: shownValue(to), unit: unitLabel(unit) || undefined },
  ...(type && { type: type.name, instances: type.instances }),
});
