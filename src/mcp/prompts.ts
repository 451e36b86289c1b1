import type { Server } from '@modelcontextprotocol/server';

export const servePrompts = (_server: Server): void => {};
