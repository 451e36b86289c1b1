import {
  type DocumentRef,
  documentNamedIn,
  documentsIn,
  documentsOpenedIn,
  isSameDocument,
} from '../pipe/documents.ts';
import { describeHost, type Host } from '../pipe/instances.ts';
import { ambiguousHost, selectHost } from '../pipe/select.ts';
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Entry } from './entry.ts';
import { hostMethod, kindOf } from './kinds.ts';

/** What an agent has been shown of one Revit process. */
export type Shown = {
  documents: DocumentRef[];
  /** Where its unnamed requests go. */
  working?: DocumentRef;
  /** By `get_context` or a preview. Otherwise `working` is merely the only document that it has seen. */
  isChosen?: boolean;
};

type Kept = { host: Host; alongside: Set<string> };

const MAX_AWAITED = 1000;

/** What one server remembers of its agent: the host that it keeps to, the documents that it saw, and what it sent. */
export class AgentMemory {
  readonly defaultRevit: string;
  #kept: Kept | undefined;
  #lastUsed: Host | undefined;
  readonly #shown = new Map<string, Shown>();
  /** The working document from before a restart. Queries stay bound to it; a change needs it to be seen again. */
  #carried: DocumentRef | undefined;
  readonly #awaited = new Set<string>();

  constructor(defaultRevit: string = '') {
    this.defaultRevit = defaultRevit.trim();
  }

  get lastHost(): Host | undefined {
    return this.#lastUsed;
  }

  shownBy({ tag }: Host): Shown {
    return this.#shown.get(tag) ?? { documents: [] };
  }

  carriedTo({ tag }: Host): DocumentRef | undefined {
    return tag === this.#kept?.host.tag ? this.#carried : undefined;
  }

  noteSent(requestId: string): void {
    this.#awaited.add(requestId);
    const [oldest] = this.#awaited;
    if (oldest && this.#awaited.size > MAX_AWAITED) this.#awaited.delete(oldest);
  }

  /** It sent that request and has not had the answer. A client's name would not tell, since its chats share it. */
  awaits(requestId: string): boolean {
    return this.#awaited.has(requestId);
  }

  /** Only `get_context` and a preview choose the working document. Looking at another one does not move it. */
  noteDelivered(entry: Entry, response: JsonObject): void {
    this.#awaited.delete(entry.id);
    const { shows } = hostMethod(entry.method);
    if (!entry.host || !shows) return;
    const { tag } = entry.host;
    if (shows === 'all') {
      const { open, active } = documentsIn(response);
      this.#shown.set(tag, { documents: open, working: active, isChosen: true });
      if (tag === this.#kept?.host.tag) this.#carried = undefined;
      return;
    }
    const named = documentNamedIn(response) ?? entry.document;
    if (typeof named !== 'object') return;
    const { documents: before, working, isChosen } = this.#shown.get(tag) ?? { documents: [] };
    const isNew = (document: DocumentRef): boolean => !before.some((shown) => isSameDocument(shown, document));
    const documents = [...before, ...[named, ...documentsOpenedIn(response)].filter(isNew)];
    const kind = kindOf(entry);
    // After a change to another document, an unnamed one could mean either.
    const isInDoubt = kind.changes && working && !isSameDocument(working, named);
    if (kind.name === 'dry_run') this.#shown.set(tag, { documents, working: named, isChosen: true });
    else if (isChosen) this.#shown.set(tag, { documents, working: isInDoubt ? undefined : working, isChosen });
    else this.#shown.set(tag, { documents, working: documents.length === 1 ? named : undefined });
  }

  /** The host that `revit` names among `hosts`, or else the one that this agent keeps to. */
  chooseHost(hosts: Host[], revit: string | undefined, isChange: boolean = false): Host {
    const named = revit?.trim();
    const host =
      named || !this.#kept
        ? selectHost(hosts, named || this.defaultRevit)
        : this.#keptHost(this.#kept, hosts, isChange);
    // An agent that has just worked on another host may well mean that one.
    const other = hosts.find(({ tag }) => tag === this.#lastUsed?.tag && tag !== host.tag);
    if (isChange && !named && other) throw ambiguousHost([host, other]);

    const isKeepable = !named || (!this.#kept && !this.defaultRevit && !host.practice);
    if (isKeepable || host.tag === this.#kept?.host.tag)
      this.#kept = { host, alongside: new Set(hosts.map(({ tag }) => tag)) };
    this.#lastUsed = host;
    return host;
  }

  #keptHost({ host, alongside }: Kept, hosts: Host[], isChange: boolean): Host {
    const same = hosts.find(({ tag }) => tag === host.tag);
    if (same) return same;
    // A Revit that was already running beside ours is another Revit, not a restart.
    const [restarted, ...others] = hosts.filter(({ version, tag }) => version === host.version && !alongside.has(tag));
    if (restarted && others.length > 0) throw ambiguousHost([restarted, ...others]);
    if (!restarted || isChange) {
      const running =
        hosts.length > 0 ? ` To use another, name it as revit: ${hosts.map(describeHost).join(', ')}.` : '';
      const next = restarted
        ? 'It was restarted: call get_context before you change anything.'
        : `Ask the user to start it again.${running}`;
      throw new Failure('no_revit', `You were using ${describeHost(host)}, which has exited. ${next}`, {
        outcome: 'not_sent',
      });
    }
    const before = this.#shown.get(host.tag)?.working ?? this.#carried;
    this.#carried = before && { ...before, key: undefined };
    return restarted;
  }
}
