import type { Caller } from '../../requests/request.ts';

/** The person at the console, doing what this MCP tool does. */
export const person = (tool: string, onSubmit?: Caller['onSubmit']): Caller => ({
  client: 'console',
  tool,
  person: true,
  onSubmit,
});
