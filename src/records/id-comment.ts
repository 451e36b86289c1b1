// The first hosts record no request id, and none records which attempt a folder belongs to. A last line in the script
// carries both, and moves no line number.
const COMMENT = /\n# pyrevit-tui (req-[0-9a-f]{12}) attempt (\d+)\s*$/;
const LONGEST_COMMENT = 80;

export const withIdComment = (script: string, requestId: string, attempt: number): string =>
  `${script}\n# pyrevit-tui ${requestId} attempt ${attempt}\n`;

export const splitIdComment = (recorded: string): { script: string; requestId?: string; attempt?: number } => {
  const match = recorded.slice(-LONGEST_COMMENT).match(COMMENT);
  if (!match) return { script: recorded };
  return { script: recorded.slice(0, -match[0].length), requestId: match[1], attempt: Number(match[2]) };
};
