import { type Finding, type LiveReport, selfTest } from '../../doctor/live/self-test.ts';
import { print } from '../output.ts';

/** With `inWords`, prints each finding as it comes. */
export const runLive = async (revit: string | undefined, inWords: boolean): Promise<LiveReport> => {
  const report = await selfTest({
    client: 'cli',
    revit,
    onFinding: inWords ? (finding): void => print(format(finding)) : undefined,
  });
  if (inWords) print(`\n${summarise(report)}`);
  return report;
};

const format = ({ state, name, why, request_id }: Finding): string =>
  `${(state === 'differs' ? 'DIFFERS' : state).padEnd(9)}${name}${why ? ` - ${why}` : ''}${request_id ? ` [${request_id}]` : ''}`;

const summarise = ({ findings, versions, practice, passed }: LiveReport): string => {
  const total = (wanted: Finding['state']): number => findings.filter(({ state }) => state === wanted).length;
  return [
    ...Object.entries(versions).map(([name, value]) => `${name.padEnd(13)}${value}`),
    '',
    `${total('ok')} as assumed, ${total('differs')} different, ${total('skipped')} skipped.`,
    ...(practice ? ['This was the practice host, which proves nothing about Revit.'] : []),
    ...(passed ? [] : ['Please attach this report to a bug. It holds no model data and no user names.']),
  ].join('\n');
};
