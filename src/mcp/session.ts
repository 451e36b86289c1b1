import { type DocumentRef, documentNamedIn, looksLikeKey } from '../pipe/documents.ts';
import { describeHost, discoverHosts, type Host } from '../pipe/instances.ts';
import { ambiguousHost, selectHost } from '../pipe/select.ts';
import { Failure } from '../platform/errors.ts';
import type { Mode } from '../requests/host-calls.ts';
import type { Target } from '../requests/host-courier.ts';
import type { Answer } from '../requests/request.ts';

export type Address = { revit?: string; document?: string };

type Kept = { host: Host; alongside: Set<string> };

/** What one server remembers of its agent: the host it keeps to, and the document it last saw on each host. */
export class AgentSession {
  readonly defaultRevit: string;
  #kept: Kept | undefined;
  #lastUsed: Host | undefined;
  readonly #seen = new Map<string, DocumentRef>();
  /** The document from before a restart. Queries stay bound to it; a change needs it to be seen again. */
  #carried: DocumentRef | undefined;

  constructor(defaultRevit: string = '') {
    this.defaultRevit = defaultRevit.trim();
  }

  get lastHost(): Host | undefined {
    return this.#lastUsed;
  }

  /** For a run. Pass the function that this returns to `runScript`. */
  aim({ revit, document }: Address, mode: Mode): () => Promise<Target> {
    return async (): Promise<Target> => {
      const host = await this.host(revit, mode === 'modify');
      const known = document?.trim() || this.#seen.get(host.tag);
      // Every Revit numbers its documents from 1, so a key that was learned from another would name the wrong one.
      const isForeignKey =
        typeof known === 'string' && looksLikeKey(known) && this.#seen.size > 0 && !this.#seen.has(host.tag);
      if (known && !isForeignKey) return { host, document: known };
      if (mode === 'modify' || isForeignKey) {
        const message =
          'A change goes only to a document that you have named or seen in this Revit. Call get_context first, or pass document.';
        throw new Failure('document_required', message, { outcome: 'not_sent' });
      }
      // A preview is bound too, so that the change which follows it goes to the same model.
      return {
        host,
        document: host.tag === this.#kept?.host.tag ? this.#carried : undefined,
        bindActive: mode === 'dry_run',
      };
    };
  }

  /** For the fixed methods. Those that only look work on the active document, unless the host can address ours. */
  aimFixed({ revit, document }: Address, onlyLooks: boolean = true): () => Promise<Target> {
    return async (): Promise<Target> => {
      const host = await this.host(revit);
      const seen = this.#seen.get(host.tag);
      return { host, document: document?.trim() || (seen?.key || !onlyLooks ? seen : undefined) };
    };
  }

  /** Notes the document that a reply names. */
  saw({ host, response, document: bound }: Answer): void {
    const document = documentNamedIn(response) ?? bound;
    if (!host || (!document && !response.open_documents)) return;
    if (document) this.#seen.set(host.tag, document);
    else this.#seen.delete(host.tag);
    if (host.tag === this.#kept?.host.tag) this.#carried = undefined;
  }

  async host(revit: string | undefined, isChange: boolean = false): Promise<Host> {
    const hosts = await discoverHosts();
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
    const before = this.#seen.get(host.tag) ?? this.#carried;
    this.#carried = before && { title: before.title, path: before.path };
    return restarted;
  }
}
