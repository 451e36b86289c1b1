// Runs inside a new network namespace: brings up loopback, serves the scripted model, runs one client, prints JSON.
import os from 'node:os';
import { execa } from 'execa';
import { serveModel } from './scripted-model.mjs';

const { ip, port, toolInput, command } = JSON.parse(process.argv[2]);

await execa(ip, ['link', 'set', 'lo', 'up']);
const interfaces = Object.keys(os.networkInterfaces());
if (interfaces.join() !== 'lo') throw new Error(`Only loopback may be up, but there is: ${interfaces}`);

const model = await serveModel(port, toolInput);
const [program, ...args] = command;
const { exitCode, all } = await execa(program, args, { stdin: 'ignore', all: true, reject: false, timeout: 240_000 });
model.close();
console.log(JSON.stringify({ exitCode, output: all, ...model.seen }));
