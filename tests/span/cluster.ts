// Several real `GameNode`s on one timeline, with stand-ins for the leases, the bus and the gateway.
import { workerScripting } from '@portalspace/plugin-host';
import type { GameConnection, Identity } from '@portalspace/runtime';
import { GameNode, type Peers, type Question } from '@portalspace/runtime/span';
import { definePlugin, type Player, type Plugin, type PluginContext } from '@portalspace/sdk';
import type { WorldSource } from '@portalspace/space';
import { onTestFinished } from 'vitest';
import { Database } from './database.ts';
import { type Process, Timeline } from './timeline.ts';

export const LASTING = ['lobby', 'hills', 'docks'];
const WORLDS = [...LASTING.map((id) => ({ id })), { id: 'arena', instanced: true }];
const GROUND = { groundAt: () => ({ ok: true, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 }) as const };
const LEASE_MS = 2000;

export interface Node extends Process {
  id: string;
  node: GameNode;
  /** By world. */
  copies: Map<string, PluginContext>;
  answer?: (question: Question) => unknown;
  state: 'starting' | 'serving' | 'draining';
}

export interface Client {
  key: string;
  seat?: { node: Node; connection: GameConnection };
  /** What the server has told them, and why their link last ended. */
  lines: string[];
  closed?: string;
  say(text: string): void;
  leave(how: 'left' | 'dropped'): void;
}

const identityOf = (key: string): Identity => ({
  key,
  name: key,
  model: 'bundled:villager',
  role: 'player',
  can: () => true,
});

export class Cluster {
  readonly time: Timeline;
  readonly database: Database;
  readonly nodes = new Map<string, Node>();
  readonly owners = new Map<string, Node>();
  readonly complaints: string[] = [];
  /** The share of messages between nodes that are lost. */
  loss = 0;
  /** Where instances open. Without it, anywhere. */
  chosen?: Node;
  plugins: Plugin[];
  source?: WorldSource;
  readonly #clients = new Set<{ client: Client; reseat(): void }>();

  constructor({ seed = 1, plugins = [] as Plugin[], home = 'lobby' } = {}) {
    this.time = new Timeline(seed);
    this.database = new Database(this.time, home);
    this.plugins = plugins;
    // The timeline has stopped by then, so nothing that waits on it is awaited.
    onTestFinished(() => {
      for (const { node } of this.nodes.values()) void node.dropAll();
    });
  }

  /** Those that the database has not fenced out. */
  get listed() {
    return [...this.nodes.values()].filter(({ id, state }) => state !== 'starting' && !this.database.fenced.has(id));
  }

  get serving() {
    return this.listed.filter(({ state, isDead }) => state === 'serving' && !isDead);
  }

  /** One node for each list of worlds. */
  async begin(...shares: string[][]) {
    const nodes = await this.time.finish(Promise.all(shares.map(() => this.add())));
    await this.time.finish(Promise.all(shares.flatMap((ids, at) => ids.map((id) => this.assign(id, nodes[at])))));
    await this.time.run(100);
    return nodes;
  }

  async add() {
    const id = `node-${this.nodes.size + 1}`;
    const entry = { id, pausedUntil: 0, isDead: false, copies: new Map(), state: 'starting' } as Node;
    const complain = (_: object, text: string) => {
      if (!this.database.fenced.has(id)) this.complaints.push(text);
    };
    const log = { debug() {}, info() {}, warn: complain, error: complain };
    // On the timeline's clock, a busy machine cannot make a plugin seem slow.
    const watchdog = { ...workerScripting.watchdog, awakeMs: () => 0, runningMs: () => 0, afterAwake: () => () => {} };
    const scripting = { ...workerScripting, watchdog };
    const node = (entry.node = new GameNode({
      worlds: WORLDS,
      log,
      optionsOf: () => ({ seed: 1, log, scripting, source: this.source, terrain: GROUND, spawn: { x: 0, y: 0 } }),
      storage: this.database.connect(id, entry),
      peers: this.#peersOf(entry),
      identify: async (key) => identityOf(key),
    }));
    this.nodes.set(id, entry);
    await node.start();
    const probe = definePlugin({
      name: 'probe',
      apiVersion: 1,
      setup: (ctx) => void entry.copies.set(ctx.world.id, ctx),
    });
    await node.game.offer(new Map([...this.plugins, probe].map((plugin) => [plugin.name, { plugin }])));
    const tick = () => {
      node.game.tick();
      this.time.after(1000 / 30, tick, entry);
    };
    this.time.after(this.time.random() * 30, tick, entry);
    entry.state = 'serving';
    return entry;
  }

  assign(world: string, to: Node) {
    this.owners.set(world, to);
    return to.node.takeUp(world);
  }

  async move(world: string, to: Node) {
    const from = this.owners.get(world)!;
    await from.node.giveUp(world);
    if (this.owners.get(world) !== from) return;
    this.owners.delete(world);
    if (this.serving.includes(to)) await this.assign(world, to);
    else await this.#place();
  }

  async drain(entry: Node) {
    entry.state = 'draining';
    await entry.node.drain();
    entry.isDead = true;
    this.#fence(entry);
  }

  kill(entry: Node) {
    entry.isDead = true;
    this.time.after(LEASE_MS, () => this.#fence(entry));
  }

  /** After a long pause it runs on for a while, not knowing that it has been fenced out. */
  pause(entry: Node, ms: number) {
    entry.pausedUntil = this.time.now + ms;
    if (ms < LEASE_MS) return;
    this.time.after(LEASE_MS, () => this.#fence(entry));
    this.time.after(ms + 500, () => void entry.node.dropAll().then(() => (entry.isDead = true)), entry);
  }

  /** The probe's copy in a world, wherever that runs. */
  ctx(world: string) {
    return this.listed.find(({ node }) => node.game.get(world))!.copies.get(world)!;
  }

  player({ seat }: Client) {
    const { connection, node } = seat!;
    return node.copies.get(connection.world.id)!.entities.get(connection.entityId!) as Player;
  }

  /** A client whose gateway seats it again whenever it is moved, or its node is fenced out. */
  connect(key: string) {
    let turn = 0;
    const client: Client = {
      key,
      lines: [],
      say: (text) => client.seat?.connection.receive({ type: 'command', text }),
      leave: (how) => {
        turn++;
        this.#clients.delete(entry);
        client.seat?.connection.end(how);
        client.seat = undefined;
      },
    };
    const seat = async (own: number) => {
      for (; own === turn; await this.time.wait(50)) {
        const found = await Promise.race([this.time.pick(this.serving)?.node.locate(key), this.time.wait(500)]);
        const node = found && this.nodes.get(found.node);
        if (!node || node.isDead || node.pausedUntil > this.time.now || own !== turn) continue;
        const link = {
          send(messages) {
            for (const { name, data } of messages) if (name === 'chat' && own === turn) client.lines.push(data.text);
            const tick = messages.findLast(({ type }) => type === 'snapshot')?.tick;
            if (tick !== undefined && own === turn) client.seat?.connection.receive({ type: 'seen', seenTick: tick });
          },
          close(code: string) {
            if (own !== turn) return;
            client.closed = code;
            if (code === 'moved') entry.reseat();
            else client.leave('left');
          },
        };
        const joining = node.node.join(identityOf(key), link);
        const joined = await Promise.race([joining, this.time.wait(3000)]);
        if (!joined || own !== turn) void joining.then((late) => late.ok && late.value.end('dropped'));
        else if (joined.ok) return void (client.seat = { node, connection: joined.value });
        else if (joined.code !== 'elsewhere') return void (client.closed = joined.code);
      }
    };
    const entry = {
      client,
      reseat() {
        client.seat?.connection.end('dropped');
        client.seat = undefined;
        void seat(++turn);
      },
    };
    this.#clients.add(entry);
    entry.reseat();
    return client;
  }

  async join(key: string) {
    const client = this.connect(key);
    await this.time.until(() => client.seat && this.player(client));
    return client;
  }

  #fence(entry: Node) {
    this.database.fenced.add(entry.id);
    for (const [world, owner] of this.owners) if (owner === entry) this.owners.delete(world);
    for (const { client, reseat } of this.#clients) if (client.seat?.node === entry) reseat();
    void this.#place();
  }

  async #place() {
    const { serving } = this;
    if (serving.length === 0) return this.time.after(200, () => void this.#place());
    await Promise.all(
      LASTING.filter((id) => !this.owners.has(id)).map((id) => this.assign(id, this.time.pick(serving))),
    );
  }

  #peersOf(self: Node): Peers {
    const { time } = this;
    const carry = (to: Node, isLocal: boolean) =>
      !isLocal && time.random() < this.loss ? new Promise<never>(() => {}) : time.lag(to);
    async function deliver(to: Node, question: Question) {
      await carry(to, to === self);
      const [result] = await Promise.allSettled([to.answer?.(structuredClone(question))]);
      await carry(self, to === self);
      if (result.status === 'rejected') throw result.reason;
      return structuredClone(result.value);
    }
    return {
      self: self.id,
      ownerOf: (world) => this.owners.get(world)?.id,
      has: (id) => id === self.id || this.listed.some((other) => other.id === id),
      choose: () => (this.chosen ?? time.pick(this.serving) ?? self).id,
      ask: (id, question, waitMs) =>
        Promise.race([
          deliver(this.nodes.get(id)!, question),
          time.wait(Math.min(waitMs, 3000), self).then(() => Promise.reject(new Error('no answer'))),
        ]),
      answer: (handler) => ((self.answer = handler), () => {}),
      wait: (ms) => time.wait(ms, self),
    };
  }
}
