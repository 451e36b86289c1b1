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
  const { restrictions, problem } = status;
  // An unreadable file gives the strictest values, which are not pyRevit's.
  const config = status.config?.unreadable ? undefined : status.config;
  return joined(
    [
      problem && !restrictions.includes('settings unreadable') && toned('settings unreadable', 'alarm'),
      ...restrictions.map((label) => toned(label, 'person')),
      status.config?.unreadable && toned('policy unknown', 'alarm'),
      config && !config.enabled && status.hosts.length === 0 && toned('agents off', 'warning'),
      config && [muted('policy '), toned(config.policy, config.policy === 'auto' ? 'person' : 'strong')],
      config?.reckless && toned('reckless', 'alarm'),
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
      context ? (context.document?.title ?? muted('no model open')) : muted('model not seen yet'),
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
