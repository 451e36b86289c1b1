import type { Caller } from '../../requests/job.ts';

/** What the person asked for here. A client's name would not tell, since an agent gives its own. */
export const ownRequests = new Set<string>();

/** The person at the console, doing what this MCP tool does. */
export const person = (tool: string, onSubmit?: (id: string) => void): Caller => ({
  client: 'console',
  tool,
  person: true,
  onSubmit: (id): void => {
    ownRequests.add(id);
    onSubmit?.(id);
  },
});
