import type { ApprovalOptions, Approver, AwaitYes } from '../approvals/approver.ts';
import type { Question } from '../approvals/question.ts';
import { checkGate, type Intent } from '../requests/gate.ts';

/** Nobody is asked about what the gate would refuse. The refusal still takes the road, so that it is journaled. */
export const consentFor = (
  intent: Intent,
  approver: Approver,
  question: Omit<Question, 'kind'>,
  options: ApprovalOptions,
): AwaitYes => {
  try {
    checkGate(intent);
  } catch (error) {
    return (): Promise<string> => Promise.reject(error);
  }
  return approver({ kind: 'saved_tool', ...question }, options);
};
