import { performance } from 'node:perf_hooks';
import type { Logger } from '@portalspace/common';
import type { Client } from '../client.ts';
import type { Traffic } from '../traffic.ts';
import { countSpareCores } from './cores.ts';
import { CHECK_PERIOD_MS, EdgeProcess } from './edge-process.ts';

export interface EdgesParts {
  /** How many to keep running. Without it, they come and go with the load. */
  count: number | undefined;
  /** What an edge process runs. */
  script: URL;
  traffic: Traffic;
  log: Logger;
}

/** A server or an edge is heavy when its thread is busy for this share of the time. */
const HEAVY_LOAD = 0.5;
const HEAVY_CHECKS = 2000 / CHECK_PERIOD_MS;
/** With fewer, sockets are not what makes a tick heavy. */
const CLIENTS_MIN = 32;
/** A socket stays on its edge, so enough are started at once that each has room to grow. */
const CLIENTS_PER_EDGE = 600;
const EMPTY_CHECKS = 60_000 / CHECK_PERIOD_MS;
/** The wait before an edge is replaced doubles up to this, for as long as new ones fail too. */
const RETRY_CHECKS_MAX = 30_000 / CHECK_PERIOD_MS;

/** A server's edge processes. Until one has taken a client's socket, the server itself serves it. */
export class Edges {
  readonly #parts: EdgesParts;
  readonly #timer: NodeJS.Timeout;
  #edges: EdgeProcess[] = [];
  readonly #stopping = new Set<Promise<void>>();
  /** Those whose sockets are in the server, oldest first. */
  readonly #clients = new Set<Client>();
  #wanted: number;
  #loop = performance.eventLoopUtilization();
  /** Averaged over about a second. */
  #load = 0;
  #heavyChecks = 0;
  #emptyChecks = 0;
  #retry = { wait: 0, left: 0 };

  constructor(parts: EdgesParts) {
    this.#parts = parts;
    this.#wanted = parts.count ?? 0;
    this.#timer = setInterval(() => this.#check(), CHECK_PERIOD_MS).unref();
    this.#startMissing();
  }

  add(client: Client): void {
    this.#clients.add(client);
    this.#offer();
  }

  delete(client: Client): void {
    this.#clients.delete(client);
  }

  /** Close the clients first, or their sockets drop. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#stopAll();
    await Promise.all(this.#stopping);
  }

  #stopAll(): void {
    this.#wanted = 0;
    for (const edge of this.#edges.splice(0)) {
      const stopped: Promise<void> = edge.stop().then(() => void this.#stopping.delete(stopped));
      this.#stopping.add(stopped);
    }
  }

  /** Each socket goes to the edge that has the fewest, once that is free. */
  #offer(): void {
    if (this.#edges.length === 0 || this.#edges.some(({ state }) => state === 'starting')) return;
    for (const client of this.#clients) {
      const running = this.#edges.filter(({ state }) => state === 'running');
      const fewest = Math.min(...running.map(({ status }) => status.connections));
      const edge = running.find(({ isFree, status }) => isFree && status.connections <= fewest + 1);
      if (!edge) return;
      this.#clients.delete(client);
      if (client.stream) edge.offer(client, client.stream);
    }
  }

  #check(): void {
    for (const edge of this.#edges) edge.check();
    const { length } = this.#edges;
    this.#edges = this.#edges.filter(({ state }) => state !== 'failed');
    if (this.#edges.length < length) this.#backOff();
    else if (--this.#retry.left < -RETRY_CHECKS_MAX) this.#retry.wait = 0;
    if (this.#parts.count === undefined) this.#followLoad();
    if (this.#retry.left <= 0) this.#startMissing();
    this.#offer();
    this.#parts.traffic.edges = this.#edges.map(({ status }) => status);
  }

  #backOff(): void {
    const { wait } = this.#retry;
    this.#retry = { left: wait, wait: Math.min(RETRY_CHECKS_MAX, 2 * wait + 1) };
  }

  #followLoad(): void {
    const { traffic, log } = this.#parts;
    const loop = performance.eventLoopUtilization();
    this.#load +=
      ((performance.eventLoopUtilization(loop, this.#loop).utilization - this.#load) * CHECK_PERIOD_MS) / 1000;
    this.#loop = loop;
    const { connections, edges } = traffic;
    const isHeavy = this.#wanted === 0 ? this.#load > HEAVY_LOAD : edges.every((edge) => edge.load > HEAVY_LOAD);
    const isSettled = edges.length === this.#wanted;
    this.#heavyChecks = isHeavy && isSettled && connections >= CLIENTS_MIN ? this.#heavyChecks + 1 : 0;
    this.#emptyChecks = connections === 0 ? this.#emptyChecks + 1 : 0;
    if (this.#emptyChecks === EMPTY_CHECKS) this.#stopAll();
    if (this.#heavyChecks !== HEAVY_CHECKS) return;
    const wanted = Math.min(countSpareCores(), Math.max(this.#wanted + 1, Math.ceil(connections / CLIENTS_PER_EDGE)));
    if (wanted <= this.#wanted) return;
    log.info(
      { connections, edges: wanted },
      'The load is heavy and a core is spare, so sockets move to edge processes',
    );
    this.#wanted = wanted;
  }

  #startMissing(): void {
    const { script, traffic, log } = this.#parts;
    const onFree = (): void => this.#offer();
    const giveBack = (client: Client): void => {
      if (client.stream) this.#clients.add(client);
    };
    try {
      while (this.#edges.length < this.#wanted)
        this.#edges.push(new EdgeProcess({ script, traffic, log, onFree, giveBack }));
    } catch (error) {
      log.error({ err: error }, 'An edge process could not be started, so the server keeps its sockets for now');
      this.#backOff();
    }
  }
}
