/** What is known about a request that got no answer. Only `unknown` is unsafe to send again. */
export type NoAnswer = 'not_sent' | 'not_run' | 'unknown';

export type FailureDetails = { outcome?: NoAnswer; request_id?: string; run_id?: string; [field: string]: unknown };

/** An expected error: a stable `type`, and a message that names the cause and the one next step. */
export class Failure extends Error {
  readonly type: string;
  readonly details: FailureDetails;

  constructor(type: string, message: string, details: FailureDetails = {}) {
    super(message);
    this.type = type;
    this.details = details;
  }

  toJSON(): { error: string; message: string } & FailureDetails {
    return { error: this.type, message: this.message, ...this.details };
  }
}

export const errorCode = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const FILE_ADVICE: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space, then try again.',
  EDQUOT: 'The disk quota is used up. Free some space, then try again.',
  EFBIG: 'The file would be larger than this drive or account allows. Use another drive.',
  EROFS: 'That location is read-only. Make it writable, or use another (for our own folder, set PYREVIT_TUI_HOME).',
  EACCES: 'This account may not use that path. Check its permissions.',
  EPERM: 'This account may not use that path, or another program holds it. Check its permissions.',
  EBUSY: 'Another program holds that file. Close it, then try again.',
  ENOENT: 'That path does not exist. Check its spelling.',
  EISDIR: 'That path is a folder. Name a file.',
  ENOTDIR: 'Part of that path is a file, not a folder. Check the path, or move that file away.',
  ENAMETOOLONG: 'That path is too long. Use a shorter name or folder.',
  ELOOP: 'A link in that path leads back to itself. Name the real file.',
  EEXIST: 'A file is in the way. Move it away, then try again.',
};

// Windows has many codes for a share that has gone, and none for a OneDrive file that cannot be fetched.
const OTHER_FILE_ADVICE = 'Check the name, that its drive or share is connected, and that a cloud file is downloaded.';

const RESTART_NEEDED =
  'pyrevit-tui was upgraded or removed while it ran. Ask the user to restart your client, or the console.';

/** The program loads its parts as it needs them, and an upgrade replaces them with others. */
const isOwnFileMissing = (error: unknown): boolean =>
  errorCode(error) === 'ENOENT' && errorMessage(error).includes(import.meta.dirname);

/** `… | head` closes our output early, which is no error. */
export const isClosedOutput = (error: unknown): boolean => ['EPIPE', 'EOF', 'EIO'].includes(errorCode(error) ?? '');

/** Gives anything thrown the shape of a Failure. */
export const asFailure = (error: unknown): Failure => {
  if (error instanceof Failure) return error;
  if (isOwnFileMissing(error)) return new Failure('restart_needed', RESTART_NEEDED);
  const isAboutFile = error instanceof Error && 'syscall' in error && 'path' in error;
  const advice = FILE_ADVICE[errorCode(error) ?? ''] ?? (isAboutFile ? OTHER_FILE_ADVICE : undefined);
  return advice
    ? new Failure('file_error', `${errorMessage(error)}. ${advice}`)
    : new Failure('internal_error', `${errorMessage(error)}. This is a fault in pyrevit-tui: please report it.`);
};
