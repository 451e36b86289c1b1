import { discoverHosts } from '../pipe/instances.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Address } from '../requests/job.ts';
import type { ButtonRequest } from '../workflows/buttons/draft.ts';
import { fitting, sizeOf } from './pages.ts';
import { runForAgent } from './run-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

type Shared = { inputs?: JsonObject; timeout_s?: number };
type CommandInput = Shared & Address & { command: string; dry_run?: boolean; run_again?: boolean };
type BatchInput = Shared & {
  script: string;
  models: string[];
  title?: string;
  engine?: string;
  fresh?: boolean;
  revit?: string;
};

const RESULTS_ROOM = 12_000;

export const list = async (query: string | undefined): Promise<Reply> => ({
  json: (await import('../workflows/commands/catalog.ts')).listCommands(query),
});

export const run = async (call: ToolCall, input: CommandInput): Promise<Reply> => {
  const { command, inputs, dry_run: dryRun, timeout_s: timeoutS, run_again: runAgain, ...address } = input;
  const { commandRun } = await import('../workflows/commands/run.ts');
  return runForAgent(call, address, commandRun(command, { inputs, dryRun, timeoutS, runAgain }));
};

export const save = async (call: ToolCall, request: ButtonRequest): Promise<Reply> => {
  const [{ withApproval }, { saveButton }] = await Promise.all([
    import('./approval.ts'),
    import('../workflows/buttons/save.ts'),
  ]);
  return withApproval(call, async (approver) => ({
    json: { status: 'ok', ...(await saveButton(call.caller, request, approver)) },
  }));
};

export const batch = async (call: ToolCall, input: BatchInput): Promise<Reply> => {
  const { revit, title, timeout_s: timeoutS, ...given } = input;
  const { batchHosts, runBatch } = await import('../workflows/batch/batch.ts');
  const selectors = revit?.split(/[\s,]+/).filter(Boolean) ?? [];
  const hosts =
    selectors.length > 0
      ? await batchHosts(selectors)
      : [call.caller.agent.chooseHost(await discoverHosts(), undefined)];
  const report = await runBatch(call.caller, { ...given, hosts, timeoutS, title: title?.trim() || 'Agent batch' });
  // Failures first, since they are what the agent has to act on.
  const rows = report.results
    .map(({ revit: _revit, pid: _pid, elapsed_ms: _elapsed, request_id, ...row }) =>
      row.status === 'ok' ? row : { ...row, request_id },
    )
    .sort((a, b) => Number(b.status === 'error') - Number(a.status === 'error'));
  // One large result must not hide the models after it.
  const short = rows.map((row) =>
    sizeOf(row) > RESULTS_ROOM ? { ...row, result: undefined, output: undefined, result_truncated: true } : row,
  );
  const results = fitting(short, RESULTS_ROOM);
  const rest = (results.length < report.total || short.some((row) => 'result_truncated' in row)) && {
    results_truncated: true,
    results_note:
      'The csv and jsonl files hold every result. get_run(run_id: request_id, offset: 0) pages the first 1 MB.',
  };
  return { json: { ...report, ...rest, results }, isError: report.ok === 0 };
};
