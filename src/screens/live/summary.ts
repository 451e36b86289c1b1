// The header's facts as words, which are also read out and printed.
import { ageOf } from '../text/times.ts';
import { joined, muted, toned, type Words } from '../text/words.ts';
import { type HostState, nameOf, status } from './status.ts';

const DOT = muted(' · ');

export const hostLines = ({ withAge = true } = {}): Words[] =>
  status.hosts.length > 0
    ? status.hosts.map((host) => hostLine(host, withAge))
    : [muted(status.isKnown ? '○ No Revit is running' : '○')];

export const rulesLine = (): Words => {
  const { config, restrictions, problem } = status;
  return joined(
    [
      problem && !restrictions.includes('settings unreadable') && toned('settings unreadable', 'alarm'),
      ...restrictions.map((label) => toned(label, 'person')),
      config && !config.enabled && status.hosts.length === 0 && toned('host off', 'warning'),
      config && [muted('policy '), toned(config.policy, config.policy === 'auto' ? 'person' : 'strong')],
      config?.reckless && toned('reckless', 'alarm'),
      config && muted(config.engine),
    ],
    DOT,
  );
};

export const hostLine = (
  { host, sighting: { context, session, trouble }, queue }: HostState,
  withAge: boolean = true,
): Words => {
  const seenAt = context?.at ?? session?.at;
  const known = joined(
    [
      queue.length > 0 && toned(queue.length > 1 ? `busy, ${queue.length - 1} queued` : 'busy', 'wait'),
      context ? (context.document?.title ?? muted('no document')) : muted('document not seen yet'),
      session && toned(`session ${session.state}`, session.state === 'active' ? 'plain' : 'warning'),
      // It may read another config, wait for a Yes in Revit, or have been started with a policy of its own.
      context?.policy &&
        context.policy !== status.config?.policy &&
        toned(`reported policy ${context.policy}`, 'warning'),
      withAge && seenAt !== undefined && muted(ageOf(seenAt)),
    ],
    DOT,
  );
  const name = [toned('● ', trouble ? 'warning' : 'good'), toned(nameOf(host), 'strong')];
  return [name, host.practice && muted(' (not Revit)'), ' ', known];
};
