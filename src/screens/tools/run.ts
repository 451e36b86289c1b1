import { askInConsole } from '../../approvals/approver.ts';
import type { Host } from '../../pipe/instances.ts';
import { selectHost } from '../../pipe/select.ts';
import type { JsonObject } from '../../platform/json.ts';
import type { Address } from '../../requests/job.ts';
import type { Result } from '../../requests/result.ts';
import { argumentsFromText, checkArguments } from '../../saved-tools/arguments.ts';
import { describeField, toolFields } from '../../saved-tools/parameters.ts';
import { runTool } from '../../saved-tools/run.ts';
import type { SavedTool } from '../../saved-tools/store-files.ts';
import { nameOf, status } from '../live/status.ts';
import { previewOf } from '../runs/outcome.tsx';
import { recordOf } from '../runs/record.ts';
import { person } from '../shell/caller.ts';
import { confirm } from '../shell/dialog.tsx';
import { type Field, fillIn } from '../shell/form.tsx';
import { goToRun } from '../shell/navigation.ts';
import { type Notice, notify } from '../shell/store.ts';
import { shellWord } from '../text/shell-word.ts';

type Choice = { host: Host; typed: Record<string, string>; args: JsonObject };

// No parameter can have this name, since none may end in a space.
const WHERE = 'Run in ';

/** A form, then for a tool that changes the model a preview, and the change only where the preview was. */
export const runFromForm = async (tool: SavedTool): Promise<Notice | undefined> => {
  const choice = await ask(tool);
  if (!choice) return undefined;
  const { host, typed, args } = choice;
  const caller = person('revit_run_tool');
  const send = (at: Address, dryRun: boolean): Promise<Result> => {
    notify({ text: `${dryRun ? 'Previewing' : 'Running'} ${tool.name}…`, tone: 'wait' });
    return runTool(caller, { tool, args, dryRun, at }, askInConsole);
  };
  const isAction = tool.mode === 'action';
  let result = await send({ host }, isAction);
  const flags = Object.entries(typed).map(([name, value]) => `--arg ${shellWord(`${name}=${value}`)}`);
  const cli = ['tools run', tool.name, ...flags, `--revit=${host.practice ? 'practice' : host.pid}`].join(' ');
  if (isAction && result.response.status === 'ok') {
    if (!(await acceptPreview(tool, result)))
      return { text: 'Only previewed.', tone: 'muted', cli: `${cli} --dry-run` };
    result = await send({ host, document: result.document }, false);
  }
  await goToRun(result.requestId, 'Summary');
  return {
    text: `${tool.name}: ${result.verdict.sentence}`,
    tone: result.run.status === 'ok' ? 'good' : 'warning',
    cli,
  };
};

const ask = (tool: SavedTool): Promise<Choice | undefined> => {
  const hosts = status.hosts.map(({ host }) => host);
  // It throws the usual advice.
  if (hosts.length === 0) selectHost(hosts);
  const mustChoose = hosts.filter(({ practice }) => !practice).length > 1;
  const names = hosts.map(nameOf);
  const fields = toolFields(tool).map((field): Field => {
    const values = field.enum?.map(String) ?? (field.type === 'boolean' ? ['false', 'true'] : undefined);
    const hint = [field.description, describeField(field)].filter(Boolean).join(' · ');
    return { name: field.name, hint, options: values && (field.required ? values : ['', ...values]) };
  });
  return fillIn({
    title: `Run ${tool.name}`,
    submit: tool.mode === 'action' ? 'preview' : 'run',
    fields: [...fields, { name: WHERE, options: mustChoose ? ['', ...names] : names }],
    read: ({ [WHERE]: where = '', ...values }) => {
      const typed = Object.fromEntries(Object.entries(values).filter(([, text]) => text !== ''));
      const args = checkArguments(tool, argumentsFromText(tool, typed));
      return { host: hosts[names.indexOf(where)] ?? selectHost(hosts), typed, args };
    },
  });
};

const acceptPreview = async (tool: SavedTool, { entry }: Result): Promise<boolean> => {
  const body = previewOf(entry, await recordOf(entry));
  return confirm(`Run ${tool.name} for real?`, body, 'Run it', { isUnexpected: true });
};
