import { answerLabels, describeQuestion } from '../../approvals/describe.ts';
import { answerApproval, approvalGone, listApprovals } from '../../approvals/pending.ts';
import type { Answer, PendingApproval } from '../../approvals/question.ts';
import { recordLines } from '../../changes/text.ts';
import { Failure } from '../../platform/errors.ts';
import { changesAskedAbout } from '../../requests/keep-question.ts';
import { redact } from '../../settings/redact.ts';
import { askAtTerminal, requireTerminal } from '../approval.ts';
import { printAs, printSourceAs } from '../output.ts';
import { formatTable } from '../table.ts';

type Options = { json?: boolean };

export const list = (options: Options): void =>
  printSourceAs(options, listApprovals().map(redacted), (pending) => {
    if (pending.length === 0) return 'Nothing waits for approval.';
    const rows = pending.map((one) => [one.id, one.kind, one.client ?? '', timeLeft(one), one.title]);
    const table = formatTable([['ID', 'KIND', 'ASKED BY', 'EXPIRES', 'WHAT'], ...rows]);
    return `${table}\n\nAnswer with: pyrevit-tui approvals approve <id> | refuse <id>`;
  });

export const show = (id: string | undefined, options: Options): void =>
  printSourceAs(options, redacted(withValues(find(id))), describeQuestion);

export const approve = async (id: string | undefined, options: Options & { always?: boolean }): Promise<void> => {
  requireTerminal('Approving');
  const pending = find(id);
  if (options.always && !pending.extra) {
    throw new Failure('invalid_params', `${pending.id} has no lasting answer. Leave out --always.`);
  }
  const agreed = await askAtTerminal(withValues(pending), options.always ? pending.extra : undefined);
  await answer(pending, agreed ? (options.always ? 'extra' : 'yes') : 'no', options);
};

export const refuse = (id: string | undefined, options: Options): Promise<void> => answer(find(id), 'no', options);

const answer = async (pending: PendingApproval, choice: Answer['choice'], options: Options): Promise<void> => {
  await answerApproval(pending.id, { choice, channel: 'terminal' });
  const label = { ...answerLabels(pending), extra: pending.extra }[choice];
  printAs(options, { id: pending.id, request_id: pending.request_id, choice }, () => `Answered: ${label}.`);
};

const find = (given: string | undefined): PendingApproval => {
  const id = given?.trim().toLowerCase();
  const [first, ...others] = listApprovals().filter((one) => !id || [one.id, one.request_id].includes(id));
  if (!first) throw id ? approvalGone(id) : new Failure('approval_gone', 'Nothing waits for approval.');
  if (others.length === 0) return first;
  const ids = [first, ...others].map((one) => one.id).join(', ');
  throw new Failure('invalid_params', `Several approvals wait. Name one of: ${ids}`);
};

const withValues = (pending: PendingApproval): PendingApproval => {
  const changes = changesAskedAbout(pending);
  return { ...pending, values: changes && recordLines(changes).join('\n') };
};

/** These can be read without a terminal, and so by an agent. */
const redacted = (pending: PendingApproval): PendingApproval => ({ ...redact(pending), source: pending.source });

const timeLeft = ({ expires_at }: PendingApproval): string =>
  expires_at ? `in ${Math.ceil((Date.parse(expires_at) - Date.now()) / 1000)} s` : 'never';
