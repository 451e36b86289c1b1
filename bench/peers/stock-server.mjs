// The stock server: the SDK as installed, with 20 trivial tools. Published peers start slower than this.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

serveStdio(() => {
  const server = new McpServer({ name: 'stock', version: '1.0.0' });
  for (let number = 0; number < 20; number++) {
    const tool = { description: `Tool ${number}`, inputSchema: z.object({ text: z.string() }) };
    server.registerTool(`tool_${number}`, tool, ({ text }) => ({ content: [{ type: 'text', text }] }));
  }
  return server;
});
