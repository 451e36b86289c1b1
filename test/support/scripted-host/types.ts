type Id = number | bigint;
type Fields = Record<string, unknown>;
type Policy = 'ask' | 'auto' | 'readonly';

type DocumentFlag = 'read_only' | 'in_session' | 'workshared' | 'detached';

/** `after_commit` is after the decision, whatever it was, and before the final record is written. */
type Stage = 'before_start' | 'queued' | 'after_start' | 'at_prompt' | 'after_commit' | 'after_record';

/**
 * What one request does. Give it as `inputs.host`, as a script line `# host: {...}`, or to `next` or `always`.
 * The script runs either way, against fixtures/revit.py. A name or member that does not exist there does nothing, and
 * a dry run or change that opens no transaction counts as modifying one door.
 */
export type Directive = {
  /** For `next` and `always`: the method to steer (default `run`), and text that its request line must contain. */
  method?: string;
  matching?: string;

  /** The script's result. For other methods, the whole result. */
  result?: unknown;
  /** The result as the runner's JSON text, which may hold bare NaN and long integers. */
  result_text?: string;
  /** A result of this many `{id, name, ratio}` rows, about 50 characters each. `nan` makes the first ratio NaN. */
  rows?: number;
  nan?: boolean;
  /** The result is the run's own `inputs`. */
  echo?: boolean;
  output?: string;
  /** The script fails: an exception's type, or the whole error. */
  error?: string | { type: string; message?: string; traceback?: string | null };
  /** Members of the change set, whose counts follow from the lists. `null` changes nothing. */
  changes?: Fields | null;
  dialogs?: Fields[];
  failures?: Fields[];
  blocked?: Fields[];
  warnings?: string[];
  /** Laid over the final record, such as `{status: 'error', decision: 'rollback_incomplete'}`. */
  response?: Fields;

  delay_ms?: number;
  /** Keeps running until `release()`. */
  hold?: boolean;
  /** D+: answers `run_hung`, keeps running until `release()`, and is recorded then. */
  hung?: boolean;
  /** D+: waits at a settings prompt, before its folder exists, until `release()`. */
  settings_prompt?: boolean;
  /** Prompts whatever the policy, and gets this answer. `wait` waits for `answer()`, as policy `ask` does. */
  prompt?: 'keep' | 'discard' | 'wait';

  /** Refuses at once with this error type, such as `revit_busy`. */
  refuse?: string | { type: string; message?: string };
  /** Breaks the connection at this stage. The request goes on, but for `before_start`, where it never runs. */
  drop?: Stage;
  /** The process is killed at this stage. `true` is `after_start`. */
  die?: Stage | true;
  /** Sends half of the reply and hangs up. */
  cut_reply?: boolean;
  /** Never answers. `true`: nor does it run. `after_record`: it runs and is recorded. */
  silent?: true | 'after_record';
  /** Sent in place of the reply line. */
  reply_text?: string;
  /** Waits between the decision and the final record. */
  record_delay_ms?: number;
  /** Writes neither `result.json` nor the final `response.json`, and warns of it in the reply. */
  lose_record?: boolean;
  /** Applied once this request has been served, such as the user switching document just then. */
  afterwards?: HostState;
};

/** Shares from 0 to 1. A drop strikes at a random one of `stages`. */
export type FaultMix = {
  seed: number;
  drop?: number;
  cut_reply?: number;
  busy?: number;
  stages?: Stage[];
  max_delay_ms?: number;
};

export type HostState = {
  /** Default `auto`, unlike pyRevit, so that a change needs no answer unless a test asks for one. */
  policy?: Policy;
  /** D+: `false` refuses all but `ping`. */
  enabled?: boolean;
  cpython?: boolean;
  /** Open documents; default `['Clinic']`. A title stands for `D:\Jobs\<title>.rvt`. `twin` tells unsaved namesakes apart. */
  documents?: (string | ({ title: string; path?: string; twin?: string } & Partial<Record<DocumentFlag, boolean>>))[];
  /** The active document's title or path, which opens it if need be; `null` for none. */
  active?: string | null;
  /** The active document's new path. It keeps its key. */
  saveAs?: string;
  selection?: Id[];
  /** The elements that exist. Default 412877, 412903, 2147488877, 9007199254740993 and -2000011. */
  elements?: Id[];
  /** The title of a modal dialog that keeps Revit from going idle; `null` closes it. */
  dialog?: string | null;
  /** Caps every `start_timeout_s`, so that `revit_busy` comes sooner. */
  busyAfterMs?: number;
  /** K: what the user does in the agent panel. Default `active`, unlike pyRevit. */
  session?: 'active' | 'inactive' | 'paused' | 'panel_hidden' | 'declined' | 'auto';
  /** K: delivered once, to the next main-thread request without `keep_changes`. */
  since_last_call?: Fields;
};

export type HostOptions = HostState & {
  /** Default S. */
  generation?: 'R' | 'S' | 'D' | 'K';
  year?: number | string;
  /** The clone's name, from D on. Default master. */
  clone?: string;
  /** For benchmarks: runs no Python, keeps no account, and lets connections queue instead of turning them away. */
  instant?: boolean;
  /** The command that runs scripts. Default: this machine's Python 3, which then plays IronPython 2.7's traps. */
  python?: string[];
  /** `false` writes no run folders. */
  records?: boolean;
  /** How long the pipe stays absent after each connection. */
  gapMs?: number;
  /** Ends the pipe's name in 32 random hex digits. */
  nonce?: boolean;
  /** Serves this pipe instead of its own, as a process that took over the name would. */
  pipe?: string;
  /** `false` writes no instance file. */
  register?: boolean;
  agentDir?: string;
  processName?: string;
};

export type HostEvent = {
  event:
    | 'connected'
    | 'disconnected'
    | 'request'
    | 'queued'
    | 'refused'
    | 'started'
    | 'held'
    | 'prompt'
    | 'committed'
    | 'finished'
    | 'replied';
  /** The request id. */
  id?: string;
  method?: string;
  script?: string;
  /** `request`: the raw line and the directive that steers it. */
  line?: string;
  directive?: Directive;
  /** `disconnected`: how many bytes the client sent. */
  bytes?: number;
  /** `refused`, `finished`: the error type. */
  type?: string;
  /** `started`, `committed`, `finished`. */
  run_id?: string;
  run_dir?: string;
  document?: string | null;
  path?: string;
  status?: string;
  decision?: string;
  /** `finished`: the time in the engine, and whether the runner traced every line. */
  script_ms?: number;
  traced?: boolean;
};
