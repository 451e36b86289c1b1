import { type Approver, askInConsole, notApproved } from '../approvals/approver.ts';
import { answerLabels, describeQuestion } from '../approvals/describe.ts';
import { isConsoleOpen } from '../approvals/presence.ts';
import { APPROVAL_MS, type Question } from '../approvals/question.ts';
import { Failure } from '../platform/errors.ts';
import { whereToType } from '../platform/shells.ts';
import { atTerminal, confirm } from './input.ts';
import { printSource, tell } from './output.ts';

/** For a command that needs a yes: the person at this terminal, or else the console if one is open. */
export const askAtCommandLine: Approver =
  (question, options) =>
  async (requestId, signal): Promise<string> => {
    if (atTerminal()) {
      const asked = Date.now();
      if (!(await askAtTerminal({ ...question, request_id: requestId }))) throw notApproved('You said no.', 'terminal');
      if (Date.now() - asked > APPROVAL_MS) throw notApproved('The question is over five minutes old. Run it again.');
      return 'terminal';
    }
    if (!isConsoleOpen()) {
      throw notApproved(`This needs a person. ${whereToType()}. Or open the console (pyrevit-tui) first.`);
    }
    tell('Waiting for a person to answer in the console.');
    return askInConsole(question, options)(requestId, signal);
  };

/** Shows the whole question, then asks. Anything but a typed yes is a no. */
export const askAtTerminal = (question: Question, label: string = answerLabels(question).yes): Promise<boolean> => {
  printSource(`${describeQuestion(question)}\n`, process.stderr);
  return confirm(`${label}?`);
};

/** `doing` starts the message, as in "Unlocking". */
export const requireTerminal = (doing: string): void => {
  if (atTerminal()) return;
  throw new Failure(
    'terminal_required',
    `${doing} needs a person at a terminal. ${whereToType()}. Or use the console: pyrevit-tui`,
  );
};
