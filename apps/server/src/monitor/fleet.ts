import { type AdminNode, type AdminOverview, SAMPLES_MAX, type VitalsSample } from '@portalspace/protocol';
import type { ClusterNode } from '../forward/node.ts';
import type { WorldStatus } from './census.ts';
import type { Vitals, VitalsParts } from './vitals.ts';

/** What one node says of itself. */
export interface Report {
  uptimeSeconds: number;
  /** Of the first world, if it runs there. */
  tick: number | undefined;
  worlds: (WorldStatus & { node?: string })[];
  edges: number;
  /** Its latest second. */
  sample: VitalsSample | undefined;
  plugins: AdminOverview['plugins'];
  refusals: AdminOverview['refusals'];
  storeProblem: string | undefined;
}

export interface FleetParts extends VitalsParts {
  vitals: Vitals;
  node?: ClusterNode;
}

const TOPIC = 'monitor.report';
const PERIOD_MS = 1000;
const REPORT_WAIT_MS = 700;

const sum = <Item>(items: readonly Item[], read: (item: Item) => number): number =>
  items.reduce((total, item) => total + read(item), 0);

/** Times are the slowest node's, and the rest are totals. */
function joinSamples(samples: readonly VitalsSample[]): VitalsSample {
  const worst = (key: keyof VitalsSample): number => Math.max(...samples.map((sample) => sample[key]));
  const total = (key: keyof VitalsSample): number => sum(samples, (sample) => sample[key]);
  return {
    atMs: Date.now(),
    tickMs: worst('tickMs'),
    tickMsMax: worst('tickMsMax'),
    storeLagMs: worst('storeLagMs'),
    players: total('players'),
    entities: total('entities'),
    bytesSent: total('bytesSent'),
    bytesReceived: total('bytesReceived'),
    refusals: total('refusals'),
  };
}

/** How all the nodes are doing, of which a plain server is the only one. Each keeps the past, since any may become home. */
export class Fleet {
  readonly #parts: FleetParts;
  /** The latest of each other node. */
  readonly #heard = new Map<string, Report>();
  readonly #samples: VitalsSample[] = [];
  readonly #stops: (() => void)[] = [];
  #asking: Promise<unknown> | undefined;
  #next: Promise<void> | undefined;

  constructor(parts: FleetParts) {
    this.#parts = parts;
    const bus = parts.node?.bus;
    if (!bus) return;
    const timer = setInterval(() => this.#share(), PERIOD_MS).unref();
    this.#stops.push(
      () => clearInterval(timer),
      bus.answer(TOPIC, () => this.#report()),
      bus.listen<Report>(`${TOPIC}ed`, (report, from) => this.#heard.set(from, report)),
    );
  }

  get samples(): readonly VitalsSample[] {
    return this.#parts.node ? this.#samples : this.#parts.vitals.samples;
  }

  /** What `/api/status` answers. The tick is the first world's, and 0 while it has no owner. */
  async status(): Promise<{ tick: number; players: number; entities: number; worlds?: WorldStatus[] }> {
    await this.#refresh();
    const reports = [...this.#reports().values()];
    const worlds = this.#worldsIn(reports).map(({ id, players, entities }) => ({ id, players, entities }));
    return {
      tick: reports.find(({ tick }) => tick !== undefined)?.tick ?? 0,
      players: sum(worlds, ({ players }) => players),
      entities: sum(worlds, ({ entities }) => entities),
      ...(this.#parts.census.hasMany && { worlds }),
    };
  }

  /** The part of the admin page that each node knows for itself. It is up to a second old. */
  overview(): Pick<AdminOverview, 'nodes' | 'worlds' | 'plugins' | 'refusals' | 'storeProblem' | 'uptimeSeconds'> {
    const byNode = this.#reports();
    const reports = [...byNode.values()];
    const plugins = new Map<string, Report['plugins'][number]>();
    const refusals = new Map<string, number>();
    for (const copy of reports.flatMap((report) => report.plugins)) {
      const { running = true, tickMs = 0, problem = copy.problem } = plugins.get(copy.name) ?? {};
      plugins.set(copy.name, { ...copy, running: running && copy.running, tickMs: tickMs + copy.tickMs, problem });
    }
    for (const [code, count] of reports.flatMap((report) => report.refusals))
      refusals.set(code, (refusals.get(code) ?? 0) + count);
    return {
      nodes: this.#nodesIn(byNode),
      worlds: this.#parts.census.hasMany || this.#parts.node ? this.#worldsIn(reports) : [],
      plugins: [...plugins.values()],
      refusals: [...refusals],
      storeProblem: reports.find(({ storeProblem }) => storeProblem !== undefined)?.storeProblem,
      uptimeSeconds: Math.max(...reports.map(({ uptimeSeconds }) => uptimeSeconds)),
    };
  }

  /** What people call a node. */
  nameOf(id: string | undefined): string | undefined {
    return this.#parts.node?.placement.nodes().find((status) => status.id === id)?.name;
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  #report(): Report {
    const { census, community, node, traffic, vitals } = this.#parts;
    const name = this.nameOf(node?.placement.self);
    return {
      uptimeSeconds: process.uptime(),
      tick: census.firstTick,
      worlds: census.worlds.map((world) => ({ ...world, node: name })),
      edges: traffic.edges.length,
      sample: vitals.samples.at(-1),
      plugins: census.plugins.map(({ name: plugin, running, tickMs, problem }) => ({
        name: plugin,
        running,
        tickMs,
        problem,
      })),
      refusals: [...traffic.refusals],
      storeProblem: community.store.health.problem,
    };
  }

  /** Of the living nodes, this one first. */
  #reports(): Map<string, Report> {
    const { peers } = this.#parts.community;
    const living = peers.nodes();
    for (const id of this.#heard.keys()) if (!living.includes(id)) this.#heard.delete(id);
    return new Map([[peers.self, this.#report()], ...this.#heard]);
  }

  /** In the game's order. One that has just been handed on may be in two reports. */
  #worldsIn(reports: readonly Report[]): Report['worlds'] {
    const reported = new Map(reports.toReversed().flatMap(({ worlds }) => worlds.map((world) => [world.id, world])));
    const ids = new Set([...this.#parts.game.list().map(({ id }) => id), ...reported.keys()]);
    return [...ids].flatMap((id) => reported.get(id) ?? []);
  }

  #nodesIn(reports: ReadonlyMap<string, Report>): AdminNode[] {
    const placement = this.#parts.node?.placement;
    return (placement?.nodes() ?? [])
      .map(({ id, ...status }): AdminNode => {
        const report = reports.get(id);
        return {
          ...status,
          isHome: id === placement!.home,
          edges: report?.edges,
          uptimeSeconds: report?.uptimeSeconds,
        };
      })
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  #share(): void {
    const reports = [...this.#reports().values()];
    this.#parts.node!.bus.publish(`${TOPIC}ed`, reports[0]);
    const samples = reports.flatMap(({ sample }) => sample ?? []);
    if (samples.length > 0) this.#samples.push(joinSamples(samples));
    if (this.#samples.length > SAMPLES_MAX) this.#samples.shift();
  }

  /** Anyone may ask for the status, so all who ask during one round of questions share the next. */
  #refresh(): Promise<void> | undefined {
    const { node } = this.#parts;
    if (!node?.bus.isConnected) return undefined;
    const ask = async (id: string): Promise<unknown> =>
      this.#heard.set(id, await node.bus.request<Report>(id, TOPIC, undefined, REPORT_WAIT_MS));
    return (this.#next ??= Promise.resolve(this.#asking).then(async () => {
      this.#next = undefined;
      const others = node.placement.nodes().filter(({ id, state }) => id !== node.placement.self && state !== 'silent');
      await (this.#asking = Promise.allSettled(others.map(({ id }) => ask(id))));
    }));
  }
}
