// The scripted host's process. ../scripted-host.ts starts it and sends it commands.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { serve } from './connection.mjs';
import { revitBuild } from './context.mjs';
import { indented } from './json.mjs';
import { cloneFacts, hex, revit, since, utcNow } from './state.mjs';
import { steering } from './steering.mjs';
import { applyState } from './user.mjs';

const instanceFile = () => path.join(revit.agentDir, 'instances', `${process.pid}.json`);

const start = async ({ processName, nonce, register = true, session = 'active', documents, ...options }) => {
  process.title = processName;
  const pipe = options.pipe ?? `pyrevit-agent-${process.pid}${nonce ? `-${hex(32)}` : ''}`;
  applyState({ ...options, pipe, session: session !== 'inactive' && session, documents: documents ?? ['Clinic'] });
  const { listen } = await (process.platform === 'win32'
    ? import('./listen-win32.mjs')
    : import('./listen-socket.mjs'));
  const address = await listen({ ...revit, instances: since('D') ? 4 : 1 }, serve);
  if (register) {
    const facts = { pid: process.pid, pipe, revit_version: revit.year, revit_build: revitBuild(), started: utcNow() };
    mkdirSync(path.dirname(instanceFile()), { recursive: true });
    writeFileSync(instanceFile(), indented({ ...facts, ...cloneFacts() }));
  }
  return { pipe, address, instanceFile: instanceFile() };
};

const stop = () => {
  rmSync(instanceFile(), { force: true });
  process.exit();
};

const commands = { start, stop, set: applyState, ...steering };

process.on('message', async ({ call, command, argument }) =>
  process.send({ call, value: await commands[command](argument) }),
);
process.on('disconnect', () => process.exit());
