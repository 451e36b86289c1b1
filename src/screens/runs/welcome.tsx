import type { ReactNode } from 'react';
import { Line, Paragraph, Stack, Tight } from '../components/document.tsx';
import { status } from '../live/status.ts';
import { perform } from '../shell/keys.ts';
import { chip, muted, toned } from '../text/words.ts';

// Client files can be megabytes long, so they are read after the first frame.
const LOOK_AFTER_MS = 300;

let hasClient = false;

/** Finds out whether a client is registered, if that is still asked by then. Returns the function that calls it off. */
export const lookForClients = (isAsked: () => boolean): (() => void) => {
  const look = async (): Promise<void> => {
    const { clientStatus } = await import('../../clients/status.ts');
    hasClient = clientStatus({ project: process.cwd() }).some(({ state }) => state === 'registered');
  };
  const timer = setTimeout(() => isAsked() && void perform(look), LOOK_AFTER_MS);
  return (): void => clearTimeout(timer);
};

/** What to do next, while there are no runs. */
export const welcome = (): ReactNode => {
  const hasRevit = status.hosts.some(({ host }) => !host.practice);
  return (
    <Stack>
      <Paragraph tone="strong">No runs yet. What agents do in Revit will appear here.</Paragraph>
      <Tight>
        <Step
          isDone={hasRevit || status.config?.enabled === true}
          text="Switch pyRevit's agent host on"
          where="4 Settings"
        />
        <Step isDone={hasClient} text="Connect your coding agent" where="5 Clients" />
        <Step isDone={hasRevit} text="Start Revit and open a model" where="6 Doctor checks it" />
        <Step isDone={false} text='Ask: "How many doors on Level 2 have no Mark?"' where="" />
      </Tight>
      <Line hang={4}>{[chip('d', 'accent'), toned(' Watch the demo.', 'strong'), muted(' It needs no Revit.')]}</Line>
    </Stack>
  );
};

const Step = ({ isDone, text, where }: { isDone: boolean; text: string; where: string }): ReactNode => (
  <Line hang={2}>{[isDone ? toned('✓ ', 'good') : muted('○ '), text, !isDone && muted(`  ${where}`)]}</Line>
);
