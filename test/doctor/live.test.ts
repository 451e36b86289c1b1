import { expect, test } from 'vitest';
import { startPractice } from '../support/practice.ts';
import { generations } from '../support/scripted-host.ts';
import { workstation } from './workstation.ts';

const LEVEL = { id: 311, category: 'Levels', name: 'Level 1', class: 'Level' };

/** A scripted host has little of Revit's API, so it is told what Revit would make of the scripts that need more. */
const playRevit = async (host) => {
  const wrapped = (extras, result) => ({ result: `pyrevit-tui:${JSON.stringify([result, extras])}` });
  const renamed = {
    id: 1,
    change: 'modified',
    touched: true,
    values: [{ name: 'Project Name', before: 'SECRET-project', after: 'pyrevit-tui self-test' }],
  };
  const directives = {
    'PROJECT_NAME).Set': { ...wrapped({ diff: { total: 1, elements: [renamed] } }, null), changes: { modified: [1] } },
    'PROJECT_NAME).AsString': { result: true },
    'ProjectInformation.Id': { result: { 1: 1 } },
    'result = None': { changes: null },
    'Level.Create': { result: 777, changes: { added: [{ ...LEVEL, id: 777 }], modified: [] } },
    "inputs['id']": { result: true },
    parse_length: { result: { value: 3 } },
    parse_slope: { result: { value: 0.25 } },
    find_level: { result: { level: LEVEL } },
    OST_Levels: { result: { elements: [LEVEL], total: 2, unknown_categories: ['OST_NoSuchCategory'] } },
  };
  for (const [matching, directive] of Object.entries(directives)) await host.always({ matching, ...directive });
};
const named = ({ findings }, state) => findings.filter((finding) => finding.state === state).map(({ name }) => name);

test.each(generations)(
  'a host of generation %s is as assumed, and gets only queries and dry runs',
  async (generation) => {
    const { host, doctor } = await workstation({ generation });
    await playRevit(host);
    const { code, json } = await doctor('--live', '--json');
    expect([code, json.findings.filter(({ state }) => state === 'differs')]).toEqual([0, []]);
    const methods = [
      'get_context',
      'ping',
      'no_such_method',
      'lookup_api',
      'inspect_elements',
      'show',
      'capture',
      'run',
    ];
    const sessions = generation === 'K' ? ['session_status', 'request_session'] : [];
    expect(new Set(host.requests().map(({ method }) => method))).toEqual(new Set([...methods, ...sessions]));
    expect(new Set(host.requests('run').map(({ params }) => params.mode))).toEqual(new Set(['query', 'dry_run']));
    expect([host.commits(), host.requests('show')[0].params.ids]).toEqual([0, [412877]]);
  },
);

test('what differs is reported by field and request, without a word from the model', async () => {
  const { host, doctor } = await workstation({ documents: ['SECRET-model'] });
  await host.next({ method: 'inspect_elements', response: { document: 'SECRET-model' } });
  await host.next({ method: 'capture', refuse: { type: 'capture_failed', message: 'SECRET-view' } });
  await host.next({ matching: 'Türen', error: { type: 'UnicodeDecodeError', message: 'SECRET-text' } });
  await host.next({ matching: "inputs['id']", result: false });
  await playRevit(host);
  const { code, stdout } = await doctor('--live');
  expect(code).toBe(1);
  expect(stdout.match(/^DIFFERS.*/gm)).toEqual([
    expect.stringMatching(/inspect_elements - document: .*expected object.*\[req-[0-9a-f]{12}\]/),
    expect.stringContaining('capture_failed'),
    expect.stringContaining('UnicodeDecodeError'),
    expect.stringContaining('Delete the new level'),
  ]);
  expect(stdout).toContain('7.0.0.26278+2233');
  expect(stdout).not.toMatch(/SECRET|\bana\b|Level 1/);
});

test('a workshared model gets no trial change, and an empty selection is left empty', async () => {
  const { host, doctor } = await workstation({ selection: [], elements: [311] });
  const document = {
    title: 'Clinic',
    path: 'D:\\Jobs\\Clinic.rvt',
    is_family: false,
    is_workshared: true,
    is_read_only: false,
  };
  await host.always({ method: 'get_context', response: { document } });
  await playRevit(host);
  expect((await doctor('--live', '--json')).code).toBe(0);
  expect([host.lines().filter((line) => line.includes('t.Start()')).length, host.requests('show')]).toEqual([0, []]);
});

test('it stops when Revit goes, and does not start without one or while agents are paused', async () => {
  const { sandbox, host, doctor } = await workstation();
  await sandbox.run(['agent', 'pause']);
  expect(await doctor('--live', '--json')).toMatchObject({ code: 3, json: { error: 'paused' } });
  await sandbox.run(['agent', 'resume']);
  await host.next({ die: true });
  const { code, json } = await doctor('--live', '--json');
  expect([code, named(json, 'differs')]).toEqual([1, ['run: a query, its output and its record']]);
  expect(json.findings.at(-1)).toMatchObject({ state: 'skipped', why: expect.stringContaining('stopped') });
  expect(await doctor('--live', '--json')).toMatchObject({ code: 3, json: { error: 'no_revit' } });
});

test('on a locked workstation it reads, and skips every script', async () => {
  const { sandbox, host, doctor } = await workstation();
  await sandbox.run(['lock']);
  const { code, json } = await doctor('--live', '--json');
  expect([code, host.executions()]).toEqual([0, 0]);
  expect(named(json, 'ok')).toContain('inspect_elements');
  expect(named(json, 'skipped')).toContain('run: 64-bit ids');
});

test('every script really runs on the practice host, leaves its model alone, and is not passed off as Revit', async () => {
  const { sandbox, doctor } = await workstation(null);
  const practice = await startPractice(sandbox, { policy: 'auto' });
  const count = () =>
    practice.query('result = DB.FilteredElementCollector(doc).WhereElementIsNotElementType().GetElementCount()');
  const before = await count();
  const { code, stdout } = await doctor('--live', '--revit=practice');
  expect([code, stdout.match(/^DIFFERS.*/gm)]).toEqual([0, null]);
  expect(stdout.match(/^skipped.*/gm)).toEqual([
    expect.stringContaining('session_status'),
    expect.stringContaining('another document is refused'),
    expect.stringContaining('workshared model is refused'),
    expect.stringContaining('pyrevit.elements.name'),
  ]);
  expect(stdout).toContain('proves nothing about Revit');
  expect(await count()).toBe(before);
});
