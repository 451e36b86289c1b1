import { count } from '../platform/text.ts';
import type { Digest } from '../records/run-response.ts';
import type { Entry } from './entry.ts';
import { type Kind, kindOf, LOOSEN } from './kinds.ts';

export type Verdict = {
  /** One or two words for a list. */
  word: string;
  /** `person`: somebody has to act. `alarm`: the model may not be as anyone thinks. */
  tone: 'good' | 'plain' | 'wait' | 'person' | 'bad' | 'alarm';
  /** What happened, in plain words. */
  sentence: string;
  safeToResend: boolean;
  /** The shout for an answer that left the model in a state that nobody chose. */
  alarm?: string;
};

const ALARMS: Record<string, string> = {
  rollback_incomplete: 'ROLLBACK INCOMPLETE: changes from this run MAY REMAIN. Check the open models before saving.',
  partially_committed: 'PARTLY KEPT: only some models kept the changes. Check each one before saving.',
  committed: 'KEPT, THEN THE RUN FAILED: the changes ARE in the model. Check it, and do not send this again.',
  unchecked:
    'ROLLBACK NOT CHECKED: in a workshared model Revit can report a rollback and keep the changes, so they MAY REMAIN. Check the model before syncing, and do not send this again until then.',
  lost_work:
    'EARLIER WORK IS GONE: elements that a kept run added no longer exist. Read the warning, and check the model.',
};

const LEAVES_MODEL_ALONE = [
  'rolled_back',
  'no_changes',
  'no_document',
  'discarded',
  'discarded_caller_gone',
  'not_run',
];

export const verdictOf = (entry: Entry): Verdict => {
  const [word, tone, sentence] = entry.digest
    ? withWarnings(ofAnswer(entry, entry.digest), entry.digest)
    : ofNoAnswer(entry);
  return { word, tone, sentence, safeToResend: isSafeToResend(entry), alarm: alarmOf(entry) };
};

const alarmOf = ({ digest, isWhollyReverted }: Entry): string | undefined =>
  digest && ((!isWhollyReverted && strayChangesOf(digest)) || (digest.lostWork ? ALARMS.lost_work : undefined));

/** For a run whose own changes are, or may be, in the model though nobody chose that. */
const strayChangesOf = ({ status, decision = '', errorType, rollback, survivors = [] }: Digest): string | undefined => {
  if (errorType === 'rollback_incomplete') return ALARMS.rollback_incomplete;
  if (errorType === 'partial_commit') return ALARMS.partially_committed;
  if (decision === 'committed' && status === 'ok') return undefined;
  if (rollback === 'survived') return survivalAlarm(survivors);
  if (Object.hasOwn(ALARMS, decision)) return ALARMS[decision];
  if (rollback !== 'unchecked') return undefined;
  return survivors.length > 0
    ? `${ALARMS.unchecked} Start with these elements: ${survivors.join(', ')}.`
    : ALARMS.unchecked;
};

const survivalAlarm = (ids: string[]): string =>
  `CHANGES REMAIN: Revit reported a rollback, but in the workshared model these elements are still as the run left them, and others that it changed may be too: ${ids.join(', ')}. Check them before syncing, and do not send this again.`;

/** Decisions are an open set, so for a change one that we do not know counts as a commit. */
export const mayHaveChangedModel = (entry: Entry): boolean => {
  const { digest } = entry;
  if (!digest || entry.undone) return false;
  const { changes, isRun } = kindOf(entry);
  if (strayChangesOf(digest)) return true;
  return Boolean(changes) && !(isRun && LEAVES_MODEL_ALONE.includes(digest.decision ?? ''));
};

export const isProblem = (entry: Entry): boolean =>
  ['bad', 'alarm', 'person'].includes(verdictOf(entry).tone) ||
  Boolean(entry.digest?.dialogs || entry.digest?.blocked || entry.digest?.failures || entry.digest?.warnings);

/** Such as "1 added, 2 modified"; empty when nothing changed. */
export const describeChanges = (digest: Digest): string =>
  (['added', 'modified', 'deleted'] as const)
    .flatMap((kind) => (digest[kind] ? count(digest[kind], kind, kind) : []))
    .join(', ');

const KIND_WORDS: Record<Kind['name'], string> = {
  query: 'read',
  dry_run: 'preview',
  modify: 'change',
  call: 'look-up',
  routed_read: 'read',
  routed_change: 'change',
  batch: 'batch',
  store: 'save',
};

/** What a person calls this kind of request. */
export const kindWord = (entry: Entry): string => {
  if (entry.method === LOOSEN) return 'setting';
  return entry.method.startsWith('capture') ? 'picture' : KIND_WORDS[kindOf(entry).name];
};

type Wording = [word: string, tone: Verdict['tone'], sentence: string];

const isSafeToResend = (entry: Entry): boolean => {
  if (entry.outcome === 'answered') return !mayHaveChangedModel(entry);
  return (
    entry.outcome === 'not_sent' ||
    entry.outcome === 'not_run' ||
    (entry.outcome === 'unknown' && kindOf(entry).repeatable === true)
  );
};

const ofAnswer = (entry: Entry, digest: Digest): Wording => {
  const { status, decision, approval, errorType, warnings } = digest;
  const changes = describeChanges(digest);
  const kind = kindOf(entry);
  const alarm = strayChangesOf(digest);
  if (alarm && entry.isWhollyReverted)
    return [
      'reverted',
      'plain',
      `It left changes that nobody chose. ${entry.revertedBy} later put back all that were recorded.`,
    ];
  const since = entry.revertedBy ? `${entry.revertedBy} has put back a part of this. Until then: ` : '';
  if (alarm) return ['CHECK MODEL', 'alarm', `${since}${alarm}`];
  if (entry.failure)
    return ['failed', 'bad', `It read the model, and then stopped (${entry.failure}). It changed nothing.`];
  if (status === 'input_required')
    return ['asked', 'plain', 'The tool asked for input. The answers go out as a request of their own.'];
  if (kind.name === 'routed_change' && !entry.practice) {
    return status === 'error'
      ? ['failed', 'bad', 'The tool failed. Nothing takes its changes back, so what it changed first may remain.']
      : [
          'unverified',
          'plain',
          'The tool answered. It does not report what changed, so its effect on the model is unverified.',
        ];
  }
  if (kind.name === 'batch' && status !== 'ok') {
    const [word, what] = status === 'error' ? ['failed', 'had failures'] : [status, 'was stopped early'];
    return [word, 'bad', `The batch ${what}. The same batch again runs only the models that are not ok.`];
  }
  if (entry.method === LOOSEN) return ['loosened', 'person', 'This let agents do more. Check that you meant it.'];
  if (!kind.isRun) return status === 'ok' ? ['ok', 'good', 'Done.'] : ['failed', 'bad', `It ended as ${status}.`];
  if (entry.undone) return ['undone', 'plain', 'The change was kept, and then undone on the practice host.'];
  if (decision === 'committed') {
    const by = approval === 'user' ? 'A person kept the change' : 'The change was kept without asking';
    const kept = `${by}${changes && ` (${changes})`}.`;
    if (entry.revertedBy) return ['reverted', 'plain', `${kept} ${entry.revertedBy} later put back what it could.`];
    return ['kept', 'good', `${kept} Sending it again would repeat it.`];
  }
  if (mayHaveChangedModel(entry))
    return [decision ?? status, 'alarm', `It ended as ${status}, ${decision}. Check the model.`];
  // Without the frame we cannot tell whether the model is workshared.
  const isHearsay = changes && !entry.framed && !entry.practice;
  const nothingKept = warnings ? 'nothing of it was kept' : 'the model is unchanged';
  const unchanged = isHearsay ? 'Revit reports that it was rolled back' : nothingKept;
  if (status === 'error') return ['failed', 'bad', `It failed (${errorType ?? 'error'}) and ${unchanged}.`];
  if (decision === 'discarded') return ['discarded', 'plain', `A person discarded the change, so ${unchanged}.`];
  if (status === 'needs_input') return ['needs input', 'plain', `It stopped to ask for an input, and ${unchanged}.`];
  if (status !== 'ok') return [status, 'bad', `It ended as ${status} (${errorType ?? decision}) and ${unchanged}.`];
  if (kind.name === 'query')
    return ['ok', 'good', warnings ? 'It read the model.' : 'It read the model, and changed nothing.'];
  return changes
    ? ['previewed', 'good', `A preview: none of it was kept. It would have changed: ${changes}.`]
    : ['no changes', 'plain', warnings ? 'It ran, and made no change of its own.' : 'It ran, and nothing changed.'];
};

/** Most warnings are harmless. One tells that a rollback took earlier committed work with it. */
const withWarnings = ([word, tone, sentence]: Wording, { warnings, lostWork }: Digest): Wording => {
  if (lostWork) return [word, 'alarm', `${sentence} ${ALARMS.lost_work}`];
  return warnings ? [word, tone, `${sentence} It came with ${count(warnings, 'warning')}.`] : [word, tone, sentence];
};

const WAITS: Record<NonNullable<Entry['waiting']>, Wording> = {
  approval: ['approve?', 'person', "Waiting for a person's approval. It has not been sent."],
  turn: ['queued', 'wait', 'Waiting for its turn. It has not been sent.'],
  paused: ['paused', 'wait', 'Held because agents are paused. It has not been sent.'],
  busy: ['retrying', 'wait', 'Revit is busy, perhaps with a dialog, so it is being retried. It has not run.'],
  keep_discard: ['keep?', 'person', 'Waiting for a person to choose Keep or Discard. Do not send it again.'],
};

const CAUSES: Record<string, string> = {
  revit_died: 'Revit exited during the run or at its prompt',
  record_lost: 'It ran and has ended, but Revit left neither an answer nor a final record',
};

const ofNoAnswer = (entry: Entry): Wording => {
  const { outcome, waiting, failure } = entry;
  const kind = kindOf(entry);
  if (waiting) return WAITS[waiting];
  if (outcome === 'queued') return WAITS.turn;
  if (outcome === 'running') {
    const mayPrompt = kind.name === 'modify' && !entry.host?.later && !entry.practice && !entry.isInScript;
    const state = mayPrompt
      ? 'Running, or waiting for Keep/Discard in Revit: this pyRevit does not say which'
      : 'Running';
    return ['running', 'wait', `${state}. Do not send it again.`];
  }
  if (failure === 'cancelled' && outcome !== 'unknown')
    return ['cancelled', 'plain', 'It was cancelled and never ran. Safe to send again.'];
  if (outcome === 'not_sent') return ['not sent', 'bad', `It was never sent (${failure}). Safe to send again.`];
  if (outcome === 'not_run') return ['not run', 'bad', `It never ran (${failure}). Safe to send again.`];
  if (failure === 'damaged_record') return ['damaged', 'bad', 'Its run record is damaged, so the outcome is unknown.'];
  if (kind.name === 'batch') return ['interrupted', 'bad', 'The batch was cut short. The same batch again resumes it.'];
  if (kind.repeatable)
    return ['no answer', 'bad', `No answer came (${failure}). It only reads, so it is safe to send again.`];
  const cause = CAUSES[failure ?? ''] ?? `It was sent and no answer came (${failure})`;
  const tone = kind.changes ? 'alarm' : 'bad';
  return ['unknown', tone, `${cause}. It is not safe to assume either way: check the model before sending it again.`];
};
