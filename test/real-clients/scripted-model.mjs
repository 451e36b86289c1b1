// A model API that calls run_query once and then says "done", in the four dialects that the clients speak.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const CALL_ID = 'call_scripted';

const DIALECTS = {
  '/v1/messages': {
    resultIn: ({ messages }) =>
      messages.flatMap(({ content }) => content).find((part) => part.tool_use_id === CALL_ID)?.content,
    events: (input) => [
      {
        type: 'message_start',
        message: {
          id: `m${Date.now()}`,
          type: 'message',
          role: 'assistant',
          model: 'x',
          content: [],
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: input
          ? { type: 'tool_use', id: CALL_ID, name: 'mcp__pyrevit-tui__run_query', input: {} }
          : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: input ? { type: 'input_json_delta', partial_json: input } : { type: 'text_delta', text: 'done' },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: input ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ],
  },
  '/v1/responses': {
    resultIn: ({ input }) => input.find((item) => item.type === 'function_call_output')?.output,
    events: (input) => [
      { type: 'response.created', response: { id: 'r1' } },
      {
        type: 'response.output_item.done',
        item: input
          ? {
              type: 'function_call',
              call_id: CALL_ID,
              namespace: 'mcp__pyrevit_tui',
              name: 'run_query',
              arguments: input,
            }
          : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] },
      },
      { type: 'response.completed', response: { id: 'r1' } },
    ],
  },
  ':streamGenerateContent': {
    resultIn: ({ contents }) =>
      contents.flatMap(({ parts }) => parts).find((part) => part.functionResponse)?.functionResponse.response.output,
    events: (input) => {
      const part = input
        ? { functionCall: { name: 'mcp_pyrevit-tui_run_query', args: JSON.parse(input) } }
        : { text: 'done' };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  },
  '/v1/chat/completions': {
    resultIn: ({ messages }) => messages.find(({ role }) => role === 'tool')?.content,
    events: (input) => {
      const call = {
        index: 0,
        id: CALL_ID,
        type: 'function',
        function: { name: 'pyrevit-tui_run_query', arguments: input },
      };
      const delta = { role: 'assistant', ...(input ? { tool_calls: [call] } : { content: 'done' }) };
      return [{ choices: [{ index: 0, delta, finish_reason: input ? 'tool_calls' : 'stop' }] }, '[DONE]'];
    },
  },
};

/** `seen` fills with what reached the model: the request that offered tools, and the tool's result. With no `toolInput` it calls nothing. */
export const serveModel = async (port, toolInput) => {
  const seen = {};
  const server = http.createServer(async (request, response) => {
    const route = request.url.split('?')[0].replace(/^.*(?=:)/, '');
    const dialect = DIALECTS[route];
    const raw = await text(request);
    if (route === ':countTokens') return response.end('{"totalTokens":10}');
    if (!dialect || request.method !== 'POST') return response.writeHead(404).end();
    const body = JSON.parse(raw);
    const result = dialect.resultIn(body);
    if (result) seen.result = typeof result === 'string' ? result : result.map((part) => part.text).join('\n');
    const calls = !seen.offer && body.tools?.length > 0;
    if (calls) seen.offer = raw;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of dialect.events(calls && toolInput && JSON.stringify(toolInput))) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { seen, close: () => server.close().closeAllConnections() };
};
