// The least that a server can do: pass a script down the pipe named in argv, and its reply back.
import net from 'node:net';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const relay = async (params) => {
  const socket = net.connect(process.argv[2]).setEncoding('utf8');
  socket.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'run', params })}\n`);
  let line = '';
  for await (const chunk of socket) {
    line += chunk;
    if (chunk.endsWith('\n')) break;
  }
  return { content: [{ type: 'text', text: JSON.stringify(JSON.parse(line).result) }] };
};

serveStdio(() => {
  const server = new McpServer({ name: 'relay', version: '1.0.0' });
  const inputSchema = z.object({ script: z.string(), inputs: z.record(z.string(), z.unknown()).optional() });
  server.registerTool('run_query', { inputSchema }, relay);
  return server;
});
