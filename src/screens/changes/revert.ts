import type { Group } from '../../changes/groups.ts';
import { asRecord, hasGaps, type Outlook } from '../../changes/revert-plan.ts';
import { describeOutlook } from '../../changes/revert-report.ts';
import { count } from '../../platform/text.ts';
import type { Entry } from '../../requests/entry.ts';
import { redact } from '../../settings/redact.ts';
import { applyRevert, checkMayRevert, checkRevert } from '../../workflows/revert.ts';
import { person } from '../shell/caller.ts';
import { choose } from '../shell/dialog.tsx';
import { goToRun } from '../shell/navigation.ts';
import { type Notice, notify } from '../shell/store.ts';
import { toned } from '../text/words.ts';
import { reviewOf } from './review.tsx';

/** Shows what can and cannot be put back, and sends it after a yes. */
export const revertRun = async (entry: Entry, deleteAdded: boolean = false): Promise<Notice | undefined> => {
  const cli = `agent revert ${entry.id}${deleteAdded ? ' --delete-added' : ''}`;
  checkMayRevert(person('revert_run'));
  notify({ text: 'Checking the model…', tone: 'wait' });
  const checked = await checkRevert(person('revert_run'), entry, { deleteAdded });
  const { steps, cannot, left } = checked.outlook;
  const summary = describeOutlook(checked.outlook, false);
  if (steps.length + cannot.length + left.length === 0) return { text: summary, tone: 'muted' };
  notify({ text: summary, tone: 'muted' });
  const answer = await choose({
    title: 'Revert this change?',
    body: reviewOf(
      redact(asRecord(steps)),
      [toned(entry.title, 'strong'), summary],
      obstacles(redact(checked.outlook)),
    ),
    choices: [
      { key: 'n', label: 'No', value: 'no' },
      ...(steps.length > 0 ? [{ key: 'y', label: 'Revert', value: 'yes' }] : []),
      ...(left.length > 0 ? [{ key: 'D', label: 'Delete what it added too…', value: 'delete' }] : []),
    ],
    tone: 'warning',
  });
  if (answer === 'delete') return revertRun(entry, true);
  if (answer !== 'yes') return { text: 'Nothing was reverted.', tone: 'muted', cli: `${cli} --mode=dry_run` };
  const { result, outlook } = await applyRevert(
    person('revert_run', (id) => void goToRun(id).catch(() => {})),
    checked,
  );
  const isDone = result.run.decision === 'committed' && !result.verdict.alarm;
  const text = isDone ? describeOutlook(outlook, true) : result.verdict.sentence;
  const warned = [...new Set(result.run.failures.map(({ description }) => description))].join(' ');
  const isClean = isDone && !hasGaps(outlook) && !warned;
  return { text: warned ? `${text} Revit warns: ${warned}` : text, tone: isClean ? 'good' : 'warning', cli };
};

const obstacles = ({ cannot }: Outlook): Group[] => {
  const rows = cannot.map(({ element, value, reason }) => ({
    element,
    remark: `${value ? `${value.name}: ` : ''}${reason}`,
  }));
  return rows.length > 0
    ? [{ kind: 'cannot', subject: 'Cannot be reverted', rest: `: ${count(rows.length, 'change')}`, rows }]
    : [];
};
