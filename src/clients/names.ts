/** In the order that lists show them. Apart from the table, so that declaring the commands loads nothing else. */
export const CLIENT_IDS = [
  'claude',
  'codex',
  'cursor',
  'vscode',
  'opencode',
  'claude-desktop',
  'gemini',
  'windsurf',
] as const;

export type ClientId = (typeof CLIENT_IDS)[number];

export const ENTRY_NAME = 'pyrevit-tui';
