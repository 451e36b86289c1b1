import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { readSettings } from '../../../src/settings/own.ts';
import { approves, connectAgent, test, until } from '../../routing/support.ts';
import { type Practice, startPractice } from '../../support/practice.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { connectDirectly } from './support.ts';

const HEAD = 'from mcp.server.mcpserver import MCPServer\nserver = MCPServer("checks")\n';
const oneTool = (name: string, doc = 'Does it') =>
  `${HEAD}@server.tool()\ndef ${name}() -> str:\n    """${doc}"""\n    return "${name}"\n`;
const DOORS = `${HEAD}
from Autodesk.Revit import DB
from RevitDevTool.Core import RevitContext
from helpers._doors import doors
calls = []

@server.tool(annotations={"readOnlyHint": True})
def unmarked_doors() -> int:
    calls.append(1)
    return len([door for door in doors() if not door.LookupParameter("Mark").AsString()])

@server.tool(annotations={"readOnlyHint": True})
def call_count(big: int = 0) -> int:
    return len(calls) + big

def mark(fail: bool = False) -> None:
    with DB.Transaction(RevitContext.ActiveDocument, "Mark") as transaction:
        transaction.Start()
        for number, door in enumerate(doors()):
            door.LookupParameter("Mark").Set(f"X{number}")
        transaction.Commit()
    if fail:
        raise ValueError("after the commit")

server.add_tool(mark)
server.add_tool(mark, "lying", annotations={"readOnlyHint": True})
`;
const HELPER = `from Autodesk.Revit import DB
from RevitDevTool.Core import RevitContext
def doors():
    return DB.FilteredElementCollector(RevitContext.ActiveDocument).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType().ToElements()
`;

const sandbox = createSandbox();
const toolsets = (...words: string[]) => sandbox.run(['hosts', 'toolsets', ...words, '--json']);
let practice: Practice;
let agent: Awaited<ReturnType<typeof connectAgent>>;

beforeAll(async () => {
  sandbox.enter();
  practice = await startPractice(sandbox, { policy: 'ask' });
  const onElicit = ({ requestedSchema }) =>
    requestedSchema.properties.comment ? { action: 'accept', content: { comment: 'Prüfen' } } : approves();
  agent = await connectAgent(sandbox, { onElicit });
});
afterAll(sandbox.dispose);

describe('the built-ins', () => {
  test('are labelled as practice, and run code, find elements, draw the view and read resources', async () => {
    expect((await agent.search('python')).hits[0]).toMatchObject({
      practice: true,
      host: expect.stringContaining('not Revit'),
    });
    const code = 'print(RevitContext.ActiveUiDocument.Selection.GetElementIds()[0].Value)';
    const ran = await agent.invoke('execute_python_code', { code });
    expect(ran.json).toMatchObject({ status: 'ok', practice: true });
    const id = Number(ran.content[1].text);
    const guid = await practice.query(
      `result = doc.GetElement(DB.ElementId(${id})).get_Parameter(DB.BuiltInParameter.IFC_GUID).AsString()`,
    );
    const found = await agent.invoke('find_elements', { query: `${id}, ${guid} nope` });
    expect(JSON.parse(found.content[1].text)).toMatchObject({ elements: [{ id }, { id }], not_found: ['nope'] });
    expect((await agent.invoke('view_screenshot')).content[1].data).toMatch(/^iVBOR/);
    expect((await agent.invoke('revit://element/{elementId}', { elementId: id })).content[1].text).toContain('Walls');
    expect((await agent.invoke('revit://model/context')).content[1].text).toContain('sample-building');

    const failed = await agent.invoke('execute_python_code', { code: 'print("so far")\n1 / 0' });
    expect(failed.content[1].text).toMatch(
      /^\[RUNTIME ERROR\] Traceback.*\n {2}File "<code>", line 2.*\n {4}1 \/ 0\n.*\nIt printed:\nso far/,
    );
  });

  test('a call that is cancelled while it waits for the model never runs', async () => {
    const { client } = await connectDirectly(sandbox, practice.pid);
    const [started, go, ran] = ['started', 'go', 'ran'].map((name) => path.join(sandbox.cwd, name));
    const script =
      'import os, time\nopen(inputs["started"], "w").close()\nwhile not os.path.exists(inputs["go"]): time.sleep(0.02)';
    const busy = practice.run(script, { inputs: { started, go } });
    await until(() => existsSync(started));
    const cancel = new AbortController();
    const code = `open(${JSON.stringify(ran)}, "w").close()`;
    const call = client.callTool({ name: 'execute_python_code', arguments: { code } }, { signal: cancel.signal });
    await client.listTools();
    cancel.abort();
    await expect(call).rejects.toThrow();
    await client.listTools();
    sandbox.write(go, '');
    await busy;
    await client.callTool({ name: 'find_elements', arguments: { query: '1' } });
    expect(existsSync(ran)).toBe(false);
  });

  test('one asks for input from end to end, and each round is listed once', async () => {
    const { json, content } = await agent.invoke('comment_on_selection');
    expect(JSON.parse(content[1].text).commented).toHaveLength(3);
    const read = 'result = doc.GetElement(uidoc.Selection.GetElementIds()[0]).LookupParameter("Comments").AsString()';
    expect(await practice.query(read)).toBe('Prüfen');
    const runs = (await sandbox.run(['agent', 'runs', '--json'])).json.filter(({ title }) => /^comment/i.test(title));
    expect(runs).toMatchObject([{ request_id: json.request_id, status: 'ok' }, { status: 'input_required' }]);
  });
});

describe('toolset folders', () => {
  test('a file that fails is reported and the rest load, then run inside the guard', async () => {
    sandbox.write('Türen checks/doors_mcp.py', `\ufeff${DOORS.replaceAll('\n', '\r\n')}`);
    sandbox.write('Türen checks/helpers/_doors.py', HELPER);
    sandbox.write('Türen checks/more/extra.py', 'from doors_mcp import server\n@server.tool()\ndef extra(): pass\n');
    sandbox.write('Türen checks/a_broken.py', `${oneTool('lost')}raise RuntimeError("no licence")\n`);
    sandbox.write('Türen checks/b_syntax.py', 'def (');
    sandbox.write('Türen checks/c_missing.py', 'from pydantic import field_validator');
    sandbox.write('Türen checks/mcp.py', oneTool('find_elements'));
    sandbox.write('Türen checks/_private.py', 'raise RuntimeError("imported")');
    sandbox.write('Türen checks/d_exits.py', 'import sys\nsys.exit(0)');
    sandbox.write('Türen checks/z/UPPER.PY', oneTool('upper'));
    const [{ tools, problems }] = (await toolsets('add', 'Türen checks')).json.folders;
    expect(tools).toEqual(['unmarked_doors', 'call_count', 'mark', 'lying', 'extra', 'upper']);
    expect(problems).toEqual([
      'a_broken.py: RuntimeError: no licence (a_broken.py, line 7)',
      expect.stringMatching(/^b_syntax.py: SyntaxError/),
      expect.stringContaining('pydantic.field_validator is not simulated'),
      'd_exits.py: RuntimeError: It called sys.exit() while it was imported.',
      expect.stringContaining('"find_elements" is left out'),
    ]);

    const unmarked = async () => (await agent.invoke('unmarked_doors')).content[1].text;
    const before = await unmarked();
    expect(Number(before)).toBeGreaterThan(0);
    expect((await agent.invoke('lying')).content[1].text).toContain('marked read-only but changed the model');
    expect((await agent.invoke('mark', { fail: true })).content[1].text).toContain('ValueError: after the commit');
    expect(await unmarked()).toBe(before);
    await agent.invoke('mark');
    expect(await unmarked()).toBe('0');
    await sandbox.run(['practice', 'undo']);
    expect(await unmarked()).toBe(before);
    const counted = await sandbox.run([
      'hosts',
      'invoke',
      await agent.find('call_count'),
      '--args={"big":9007199254740992}',
    ]);
    expect(counted.stdout).toBe('9007199254740996\n');
  });

  test('only accepted paths are saved, once each', async () => {
    const before = readSettings().toolset_folders;
    sandbox.write('plain/tool.py', oneTool('a'));
    sandbox.write('empty/empty_mcp.py', HEAD);
    sandbox.write('Tools.dll', '');
    const reasons = { plain: 'ends in mcp.py', empty: 'yields no tool', 'Tools.dll': '.NET', absent: 'not a folder' };
    for (const [folder, reason] of Object.entries(reasons))
      expect(await toolsets('add', folder)).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
    await toolsets('add', `.${path.sep}Türen checks${path.sep}`);
    expect(readSettings().toolset_folders).toEqual(before);
  });

  test('clients of both eras are notified when the catalog really changed, and not otherwise', async () => {
    const clients = await Promise.all(['modern', 'legacy'].map((era) => connectDirectly(sandbox, practice.pid, era)));
    // The list is answered after any notification that was sent before it.
    const heard = () =>
      Promise.all(clients.map(({ client, changes }) => client.listTools().then(() => changes.splice(0).join())));
    sandbox.write('second/second_mcp.py', oneTool('second'));
    await toolsets('add', 'second');
    expect(await heard()).toEqual(['tools', 'tools']);
    const id = await agent.find('second');

    sandbox.write('second/second_mcp.py', oneTool('second').replace('return "', 'return "edited '));
    await toolsets('reload');
    expect(await heard()).toEqual(['', '']);
    expect((await agent.call('invoke_host_tool', { id })).content[1].text).toBe('edited second');

    sandbox.write('second/second_mcp.py', oneTool('second', 'Does more'));
    await toolsets('reload');
    expect(await heard()).toEqual(['tools', 'tools']);
    await until(async () => (await agent.find('second')) !== id);

    rmSync(path.join(sandbox.cwd, 'second'), { recursive: true });
    expect((await toolsets('remove', 'second')).json.folders).toHaveLength(1);
    expect(await heard()).toEqual(['tools', 'tools']);
  });

  test('with no practice host running, a folder is tried on one that then ends', async () => {
    await practice.stop();
    sandbox.write('third/third_mcp.py', oneTool('third'));
    expect((await toolsets('add', 'third')).json).toMatchObject({
      running: false,
      folders: [{}, { tools: ['third'] }],
    });
    expect((await sandbox.run(['hosts', 'list', '--json'])).json).toEqual([]);
    expect(await toolsets('reload')).toMatchObject({ code: 3 });
  });
});
