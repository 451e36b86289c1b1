import type { ReactNode } from 'react';
import { changesFile } from '../../clients/edit.ts';
import type { Change } from '../../clients/plan.ts';
import { Bullets, Command, Diff, Paragraph, Stack, Tight } from '../components/document.tsx';

/** The difference that each client's file would get. */
export const Plan = ({ plan, cli }: { plan: Change[]; cli: string }): ReactNode => (
  <Stack>
    {plan
      .filter((planned) => changesFile(planned) || planned.error)
      .map(({ file, diff, error, needs_force: hasComments }) => (
        <Tight key={file}>
          <Paragraph tone="heading">{file}</Paragraph>
          <Diff>{diff}</Diff>
          <Paragraph tone="bad">{error?.message}</Paragraph>
          {hasComments && <Paragraph tone="warning">This file has comments. Every one of them is kept.</Paragraph>}
        </Tight>
      ))}
    <Bullets title="Notes" items={[...new Set(plan.flatMap(({ notices }) => notices))]} tone="warning" />
    <Command>{cli}</Command>
  </Stack>
);

/** For a plan that the person has seen and agreed to, comments included. */
export const carryOut = async (plan: Change[]): Promise<Change[]> => {
  const done: Change[] = [];
  for (const planned of plan) done.push(await planned.apply({ force: planned.needs_force }));
  return done;
};
