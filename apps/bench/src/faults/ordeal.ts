import { setTimeout as sleep } from 'node:timers/promises';
import { createRandom } from '@portalspace/space';
import { startRelay } from '../../../../tests/support/relay.ts';
import { type Service, startNats, startPostgres } from '../../../../tests/support/services.ts';
import { Books, type Findings } from './books.ts';
import { type Fault, HARMS, planRounds } from './harms.ts';
import { ClusterNode } from './node.ts';
import { readSavedValues } from './saved-values.ts';
import { Trader } from './trader.ts';

const NODES = 3;
const TRADERS = 12;
/** Play that has not resumed by then never will. */
const STUCK_MS = 60_000;

export interface OrdealOptions {
  faults: number;
  seed: number;
  /** For the nodes' data and logs. */
  folder: string;
  onRound?(summary: string): void;
}

export interface Verdict extends Findings {
  /** By kind. */
  faults: Record<string, number>;
  acknowledgedWrites: number;
  journeys: number;
  /** For each lone death of an owner: until every trader had been served again, those of the dead node too. */
  resumeSeconds: number[];
  /** Crashes, play that never resumed, and players who were thrown out of other nodes than the one that died. */
  otherProblems: string[];
}

class Stuck extends Error {}

/** A cluster with its traders, and what has been done to it. */
class Ordeal {
  readonly books = new Books();
  readonly traders: Trader[];
  readonly faults: Verdict['faults'] = {};
  readonly resumeSeconds: number[] = [];
  readonly problems: string[] = [];
  readonly #nodes: ClusterNode[];
  readonly #services: { postgres: Service; nats: Service };
  #loneVictim: ClusterNode | undefined;

  constructor(nodes: ClusterNode[], services: { postgres: Service; nats: Service }, seed: number) {
    this.#nodes = nodes;
    this.#services = services;
    const onDropped = ({ name }: Trader, node: ClusterNode, code: string): void => {
      const victim = this.#loneVictim;
      if (victim && victim !== node)
        this.problems.push(`${name} lost ${node.name} (${code}) when ${victim.name} died.`);
    };
    this.traders = Array.from(
      { length: TRADERS },
      (_, index) =>
        new Trader(
          `Trader ${index + 1}`,
          { nodes, books: this.books, onDropped },
          createRandom(seed * TRADERS + index),
        ),
    );
  }

  /** Resolves once this many nodes are up, and every trader has been served since. */
  async calm(nodesUp = NODES): Promise<void> {
    await this.#until(() => this.#nodes.filter(({ isUp }) => !isUp).slice(NODES - nodesUp));
    await this.#served();
  }

  async killOwner(pick: number): Promise<void> {
    const victim = (this.#loneVictim = this.#ownersFirst(pick)[0]);
    const diedMs = performance.now();
    this.#count('owner killed');
    await victim.end('SIGKILL');
    await this.#served();
    this.resumeSeconds.push((performance.now() - diedMs) / 1000);
    this.#loneVictim = undefined;
    victim.start();
  }

  async strike(faults: Fault[], pick: number): Promise<void> {
    const nodes = this.#nodes;
    const unstruck = this.#ownersFirst(pick);
    await Promise.all(
      faults.map(async ({ harm, afterMs, forMs }) => {
        const node = HARMS[harm].strikes === 'node' ? unstruck.shift()! : nodes[0];
        await sleep(afterMs);
        this.#count(harm);
        await HARMS[harm].inflict({ ...this.#services, nodes, node }, forMs);
      }),
    );
  }

  #count(harm: string): void {
    this.faults[harm] = (this.faults[harm] ?? 0) + 1;
  }

  #ownersFirst(pick: number): ClusterNode[] {
    const inTurn = [...this.traders.slice(pick % TRADERS), ...this.traders];
    const owners = inTurn.flatMap(({ ownerPid }) => this.#nodes.filter(({ pid }) => pid === ownerPid));
    return [...new Set([...owners, ...this.#nodes])].filter(({ isUp }) => isUp);
  }

  #served(): Promise<void> {
    const sinceMs = performance.now();
    return this.#until(() => this.traders.filter(({ servedFromMs }) => servedFromMs < sinceMs));
  }

  async #until(awaited: () => { name: string }[]): Promise<void> {
    for (const startMs = performance.now(); awaited().length > 0; await sleep(20)) {
      if (performance.now() - startMs < STUCK_MS) continue;
      const names = awaited().map(({ name }) => name);
      throw new Stuck(`After ${STUCK_MS / 1000} s, these were still not back: ${names.join(', ')}.`);
    }
  }
}

async function endure(ordeal: Ordeal, { faults, seed, onRound }: OrdealOptions): Promise<void> {
  const playing = ordeal.traders.map((trader) => trader.play());
  try {
    for (const round of planRounds(faults, NODES, createRandom(seed))) {
      // Nodes that no fault needs may still be starting.
      await ordeal.calm(
        'faults' in round ? round.faults.filter(({ harm }) => HARMS[harm].strikes === 'node').length : NODES,
      );
      const harms =
        'faults' in round ? round.faults.map(({ harm, forMs }) => `${harm} (${forMs} ms)`) : ['owner killed'];
      onRound?.(`${new Date().toISOString()} ${harms.join(', ')}`);
      await ('faults' in round ? ordeal.strike(round.faults, round.pick) : ordeal.killOwner(round.pick));
    }
    await ordeal.calm();
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    ordeal.problems.push(error.message);
  } finally {
    for (const trader of ordeal.traders) trader.stop();
    await Promise.all(playing);
  }
}

/** Runs a cluster on loopback through seeded faults, kills it, and compares the database with what players were told. */
export async function runOrdeal(options: OrdealOptions): Promise<Verdict> {
  const cleanups: (() => Promise<unknown>)[] = [];
  async function opened<Part extends { close(): Promise<void> }>(opening: Promise<Part>): Promise<Part> {
    const part = await opening;
    cleanups.unshift(() => part.close());
    return part;
  }
  try {
    const [postgres, nats] = [await opened(startPostgres()), await opened(startNats())];
    const databaseUrl = await postgres.createDatabase();
    const nodes: ClusterNode[] = [];
    const killAll = (): Promise<unknown> => Promise.all(nodes.map((node) => node.end('SIGKILL')));
    for (let number = 1; number <= NODES; number++) {
      const cables = { database: await opened(startRelay(databaseUrl)), broker: await opened(startRelay(nats.url)) };
      nodes.push(new ClusterNode(`node${number}`, options.folder, cables));
    }
    cleanups.unshift(killAll);
    for (const node of nodes) node.start();
    const ordeal = new Ordeal(nodes, { postgres, nats }, options.seed);
    await endure(ordeal, options);
    await killAll();
    const { books, traders, faults, resumeSeconds, problems } = ordeal;
    return {
      faults,
      acknowledgedWrites: books.receipts,
      journeys: traders.reduce((sum, { journeys }) => sum + journeys, 0),
      resumeSeconds,
      ...books.close(await readSavedValues(databaseUrl, options.folder)),
      otherProblems: [...problems, ...nodes.flatMap(({ crashes }) => crashes)],
    };
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}
