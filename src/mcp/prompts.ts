import type { Server } from '@modelcontextprotocol/server';

/** The fixed guidance for RevitDevTool's code tools. The texts load at the first request. */
export const servePrompts = (server: Server): void => {
  const texts = (): Promise<typeof import('./prompt-texts.ts')> => import('./prompt-texts.ts');
  server.registerCapabilities({ prompts: { listChanged: false } });
  server.setRequestHandler('prompts/list', async () => (await texts()).listPrompts());
  server.setRequestHandler('prompts/get', async ({ params }) => (await texts()).getPrompt(params));
};
