// Our side of one host: a connection while it is in use, and the catalog that was last read.
import { asFailure, Failure } from '../platform/errors.ts';
import { stringifyJson } from '../platform/json.ts';
import { type Catalog, labelOf, type RoutedHost, readCatalog } from './catalog.ts';
import type { Connection } from './connection.ts';

export type HostView = {
  host: RoutedHost;
  label: string;
  state: 'loading' | 'ready' | 'failed';
  problem?: string;
  updates: 'pushed' | 'polled';
  /** The last one that was read, which a failed refresh leaves in place. */
  catalog?: Catalog;
};

export const POLL_MS = 2000;

// A host has eight connections for all its clients.
const IDLE_MS = 10_000;
// A call that was given up may still be answered.
const LINGER_MS = 60_000;
const MAX_PAGES = 1000;
const MAX_ITEMS = 50_000;
const METHOD_NOT_FOUND = -32601;

export class Link {
  readonly host: RoutedHost;
  catalog: Catalog | undefined;
  failure: Failure | undefined;
  /** The refresh that is under way, and when it began. It never rejects. */
  reading: { done: Promise<void>; since: number } | undefined;
  /** How long the last refresh took. */
  tookMs = 0;
  onChange: (() => void) | undefined;
  #connection: Connection | undefined;
  #opening: Promise<Connection> | undefined;
  #listed = '';
  #readAt = 0;
  #isOutdated = true;
  #users = 0;
  #idleAt = 0;
  #lingersUntil = 0;
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(host: RoutedHost) {
    this.host = host;
  }

  get isConnected(): boolean {
    return this.#connection?.isOpen === true;
  }

  get pushes(): boolean {
    return this.isConnected && this.#connection?.pushes === true;
  }

  get view(): HostView {
    const { host, catalog, failure } = this;
    const state = failure ? 'failed' : catalog ? 'ready' : 'loading';
    const updates = this.pushes ? 'pushed' : 'polled';
    return { host, label: labelOf(host), state, problem: failure?.message, updates, catalog };
  }

  /** Starts a refresh if the catalog may be out of date, and keeps the connection for a while longer. */
  freshen(): void {
    this.#keepFor(IDLE_MS);
    // A host that cannot push answers one request at a time, so asking during a call would only wait for it.
    const isDue = !this.pushes && this.#users === 0 && performance.now() - this.#readAt > POLL_MS;
    if (this.#isOutdated || isDue) this.#refresh();
  }

  /** The catalog as it is now, or the Failure that kept it from being read. */
  async current({ trustsPush }: { trustsPush: boolean }): Promise<Catalog> {
    await this.reading?.done;
    if (this.#isOutdated || !(trustsPush && this.pushes)) await this.#refresh();
    if (this.failure || !this.catalog) throw this.failure;
    return this.catalog;
  }

  /** Keeps the connection for as long as `work` takes. */
  async use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    this.#users++;
    try {
      return await work(await this.#connect());
    } finally {
      this.#users--;
      this.#keepFor(IDLE_MS);
    }
  }

  linger(): void {
    this.#lingersUntil = performance.now() + LINGER_MS;
    this.#keepFor(LINGER_MS);
  }

  outdate(): void {
    this.#isOutdated = true;
    this.onChange?.();
  }

  /** Gives the connection back now, unless it is in use. */
  release(): void {
    if (this.#users === 0) this.#connection?.close();
  }

  /** For good. A call that is under way keeps the connection until it ends. */
  close(): void {
    this.#isClosed = true;
    this.release();
  }

  #refresh(): Promise<void> {
    this.reading ??= { done: this.#read(), since: performance.now() };
    return this.reading.done;
  }

  async #read(): Promise<void> {
    try {
      const [tool, resource, template] = await this.use((connection) => {
        this.#isOutdated = false;
        return Promise.all([
          listAll(connection, 'tools/list', 'tools'),
          listAll(connection, 'resources/list', 'resources'),
          listAll(connection, 'resources/templates/list', 'resourceTemplates'),
        ]);
      });
      const listed = stringifyJson([tool, resource, template]);
      if (listed !== this.#listed) this.catalog = readCatalog(this.host, { tool, resource, template });
      this.#listed = listed;
      this.#readAt = performance.now();
      this.failure = undefined;
    } catch (error) {
      this.failure = unreachable(this.host, asFailure(error));
      if (performance.now() > this.#lingersUntil) this.release();
      this.#isOutdated = true;
    }
    this.tookMs = performance.now() - (this.reading?.since ?? 0);
    this.reading = undefined;
    this.onChange?.();
  }

  #connect(): Promise<Connection> {
    if (this.#connection?.isOpen) return Promise.resolve(this.#connection);
    const open = async (): Promise<Connection> => {
      const { Connection } = await import('./connection.ts');
      this.#connection = await Connection.open(this.host, () => this.outdate());
      return this.#connection;
    };
    this.#opening ??= open().finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  #keepFor(milliseconds: number): void {
    if (this.#isClosed) this.release();
    this.#idleAt = Math.max(this.#idleAt, performance.now() + milliseconds);
    const check = (): void => {
      const left = this.#idleAt - performance.now();
      this.#idle = left > 0 ? setTimeout(check, left).unref() : undefined;
      if (left <= 0) this.release();
    };
    if (!this.#idle) check();
  }
}

const listAll = async (connection: Connection, method: string, member: string): Promise<unknown[]> => {
  const pages: unknown[][] = [];
  let total = 0;
  let cursor: unknown;
  do {
    const page = await connection.request(method, cursor ? { cursor } : {}).catch((error: unknown) => {
      if (asFailure(error).details.code !== METHOD_NOT_FOUND) throw error;
      return { [member]: [], nextCursor: undefined };
    });
    const items = page[member];
    if (!Array.isArray(items)) throw new Failure('host_error', `Its answer to ${method} holds no list.`);
    total += items.length;
    if (pages.push(items) > MAX_PAGES || total > MAX_ITEMS)
      throw new Failure('host_error', `Its ${method} goes on past ${MAX_PAGES} pages or ${MAX_ITEMS} items.`);
    cursor = page.nextCursor;
  } while (cursor);
  return pages.flat();
};

const unreachable = (host: RoutedHost, { type, message }: Failure): Failure =>
  new Failure(type, `The catalog of ${labelOf(host)} could not be read. ${message}`, { outcome: 'not_sent' });
