// What `pyrevit-tui setup` does, from the first screen.
import { applySettings, DATA_NOTICE, planSetup } from '../../doctor/setup.ts';
import { Failure } from '../../platform/errors.ts';
import { carryOut, Plan } from '../clients/plan.tsx';
import { Bullets, Paragraph, Stack } from '../components/document.tsx';
import { refreshStatus } from '../live/status.ts';
import { confirm } from '../shell/dialog.tsx';
import type { Notice } from '../shell/store.ts';

const NO_PYREVIT = 'pyRevit was not found. Install pyRevit 7.0 or later, then set up again.';
const NO_AGENT = 'No coding agent was found. Install one, or choose it under 5 Clients.';

export const askAndSetUp = async (): Promise<Notice | undefined> => {
  const plan = planSetup({});
  const missing = [...(plan.settings.length > 0 ? [] : [NO_PYREVIT]), ...(plan.clients.length > 0 ? [] : [NO_AGENT])];
  const steps = [
    ...plan.settings.map(() => `Let agents into Revit, in ${plan.configFile}`),
    ...new Set(plan.clients.map(({ title }) => `Connect ${title}`)),
  ];
  if (steps.length === 0) throw new Failure('nothing_to_set_up', missing.join(' '));
  const body = (
    <Stack>
      <Bullets title="This will" items={steps} tone="good" />
      <Bullets title="Still missing" items={missing} tone="warning" />
      <Paragraph tone="warning">{DATA_NOTICE}</Paragraph>
      <Plan plan={plan.clients} cli="setup" />
    </Stack>
  );
  if (!(await confirm('Set up now?', body, 'Set up'))) return undefined;
  const outcomes = [...(await applySettings(plan, undefined)), ...(await carryOut(plan.clients))];
  await refreshStatus();
  const errors = outcomes.flatMap((outcome) => ('error' in outcome && outcome.error?.message) || []);
  if (errors.length > 0) return { text: `Set-up is not finished. ${errors.join(' ')}`, tone: 'bad' };
  if (missing.length > 0) return { text: `Done, as far as it goes. ${missing.join(' ')}`, tone: 'warning' };
  return { text: 'Set up. Restart Revit and your coding agent; 6 Doctor then checks every link.' };
};
