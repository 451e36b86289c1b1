import type { ReactNode } from 'react';
import { Line, Paragraph, Stack, Tight } from '../components/document.tsx';
import { status } from '../live/status.ts';
import { perform } from '../shell/keys.ts';
import { chip, muted, toned } from '../text/words.ts';

// Client files can be megabytes long, so they are read after the first frame.
const LOOK_AFTER_MS = 300;

let hasClient = false;

const look = async (): Promise<void> => {
  const { clientStatus } = await import('../../clients/status.ts');
  hasClient = clientStatus({ project: process.cwd() }).some(({ state }) => state === 'registered');
};

const hasRevit = (): boolean => status.hosts.some(({ host }) => !host.practice);

const letsAgentsIn = (): boolean => hasRevit() || status.config?.enabled === true;

export const needsSetUp = (): boolean => !hasClient || !letsAgentsIn();

export const setUp = async (): Promise<unknown> => (await import('./set-up.tsx')).askAndSetUp().finally(look);

/** Finds out whether a client is registered, if that is still asked by then. Returns the function that calls it off. */
export const lookForClients = (isAsked: () => boolean): (() => void) => {
  const timer = setTimeout(() => isAsked() && void perform(look), LOOK_AFTER_MS);
  return (): void => clearTimeout(timer);
};

/** What to do next, while there are no runs. */
export const welcome = (): ReactNode => (
  <Stack>
    <Paragraph tone="strong">No runs yet. What agents do in Revit will appear here.</Paragraph>
    <Tight>
      <Step isDone={letsAgentsIn()} text="Let agents into Revit" where="4 Settings" />
      <Step isDone={hasClient} text="Connect your coding agent" where="5 Clients" />
      <Step isDone={hasRevit()} text="Start Revit and open a model" where="6 Doctor checks it" />
      <Step isDone={false} text='Ask: "How many doors on Level 2 have no Mark?"' where="" />
    </Tight>
    <Tight>
      {needsSetUp() && <Offer press="s" text="Set it up now." note="It shows each change first." />}
      <Offer press="d" text="Watch the demo." note="It needs no Revit." />
    </Tight>
  </Stack>
);

const Offer = ({ press, text, note }: { press: string; text: string; note: string }): ReactNode => (
  <Line hang={4}>{[chip(press, 'accent'), toned(` ${text}`, 'strong'), muted(` ${note}`)]}</Line>
);

const Step = ({ isDone, text, where }: { isDone: boolean; text: string; where: string }): ReactNode => (
  <Line hang={2}>{[isDone ? toned('✓ ', 'good') : muted('○ '), text, !isDone && muted(`  ${where}`)]}</Line>
);
