import { answerLabels, describeQuestion } from '../approvals/describe.ts';
import type { Question } from '../approvals/question.ts';
import { Failure } from '../platform/errors.ts';
import { atTerminal, confirm } from './input.ts';
import { tell } from './output.ts';

/** Shows the whole question, then asks. Anything but a typed yes is a no. */
export const askAtTerminal = (question: Question, label: string = answerLabels(question).yes): Promise<boolean> => {
  tell(`${describeQuestion(question)}\n`);
  return confirm(`${label}?`);
};

/** `doing` starts the message, as in "Unlocking". */
export const requireTerminal = (doing: string): void => {
  if (atTerminal()) return;
  throw new Failure(
    'terminal_required',
    `${doing} needs a person at a terminal. Type this command in one, or use the console: pyrevit-tui`,
  );
};
