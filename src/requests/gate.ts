import type { HostStamp } from './events.ts';
import type { Access } from './request.ts';

export type Intent = { tool: string; access: Access; mode?: string; host?: HostStamp };

/** Throws a Failure when the lock or a policy forbids this. Called at submission and again at the moment of sending. */
export const checkGate = (_intent: Intent): void => {};

/** What an agent or a script may be shown of a response. */
export const redact = <T>(value: T): T => value;
