import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { frameRun } from '../../src/frame/frame.ts';
import { installFrame } from '../../src/frame/install.ts';
import { unpackResponse } from '../../src/frame/unpack.ts';
import { parseJson, stringifyJson } from '../../src/platform/json.ts';
import { startScriptedHost } from '../support/scripted-host.ts';

// As pyRevit starts its engine.
const ENGINE_FLAGS = ['-X:FullFrames', '-X:Tracing', '-X:LightweightScopes', '-X:MaxRecursion', '1000'];

/** Host options for each interpreter in a list like PATH. */
export const ironPythons = (list = '') =>
  list
    .split(path.delimiter)
    .filter(Boolean)
    .map((program) => ({ name: path.basename(program), python: [program, ...ENGINE_FLAGS] }));

/** A scripted host with no client of ours before it: `plain` sends a script as it is, and `run` frames it. */
export const framedHost = async (sandbox, options) => {
  const host = await startScriptedHost(sandbox, options);
  const send = (params) =>
    new Promise((resolve) => {
      const socket = net.connect(host.address).on('error', () => setTimeout(() => resolve(send(params)), 5));
      socket.write(`${stringifyJson({ id: 'req-0123456789ab', method: 'run', params })}\n`);
      createInterface(socket)
        .on('error', () => {})
        .on('line', (line) => {
          socket.destroy();
          resolve(parseJson(line).result);
        });
    });
  const run = async (script, { mode = 'query', timeout_s, ...more } = {}) => {
    const framed = await frameRun({ requestId: 'req-0123456789ab', script, mode, ...more }, installFrame());
    return unpackResponse(await send({ ...framed, mode, timeout_s }));
  };
  return { ...host, run, plain: (script, more = {}) => send({ script, ...more }) };
};

export const inTransaction = (...lines) =>
  `door = doc.GetElement(DB.ElementId(412877))\nt = DB.Transaction(doc, "Edit")\nt.Start()\n${lines.join('\n')}\nt.Commit()\n`;

export const setMark = (mark) => inTransaction(`door.LookupParameter("Mark").Set("${mark}")`);

export const READ_MARK = 'result = doc.GetElement(DB.ElementId(412877)).LookupParameter("Mark").AsString()';
