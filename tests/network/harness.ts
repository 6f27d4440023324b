import { pairTicks, Replica } from '@portalspace/client';
import { nodeScripting } from '@portalspace/loader';
import { clientFrames, PROTOCOL_VERSION, serverFrames, type ServerMessage } from '@portalspace/protocol';
import { type Connection, type Link, loadChunkContents, Runtime, type RuntimeOptions } from '@portalspace/runtime';
import { chunkOf, chunksAround, createRandom, NO_ROTATION, type Place, type Position } from '@portalspace/space';
import { createChannelPair } from '../../packages/hosting/edge/src/stream/channel.ts';
import { EdgeEnd } from '../../packages/hosting/edge/src/stream/edge-end.ts';
import { OwnerEnd } from '../../packages/hosting/edge/src/stream/owner-end.ts';

const TICK_MS = 1000 / 30;
const STEPS_PER_TICK = 4;
const quiet = {
  debug() {},
  info() {},
  warn() {},
  error: (fields: object, message: string) => {
    throw new Error(message, { cause: fields });
  },
};

export const flatGround = {
  groundAt: () => ({ ok: true as const, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 }),
};

export interface LinkQuality {
  /** For the round trip. */
  latencyMs?: number;
  jitterMs?: number;
}

/** One direction of a TCP connection: late, but whole and in order. */
class Pipe {
  frames: { dueMs: number; bytes: Uint8Array }[] = [];
  blockedUntilMs = 0;
  delayMs: () => number;

  constructor(delayMs: () => number) {
    this.delayMs = delayMs;
  }

  put(bytes: Uint8Array, nowMs: number) {
    this.frames.push({ dueMs: nowMs + this.delayMs(), bytes: Uint8Array.from(bytes) });
  }

  *take(nowMs: number) {
    while (nowMs >= this.blockedUntilMs && this.frames[0]?.dueMs <= nowMs) yield this.frames.shift()!.bytes;
  }
}

/** The real client's state and the real codecs, on a link that the test controls. */
export class SimulatedClient {
  replica = new Replica({ predict: true });
  connection!: Connection;
  up!: Pipe;
  down!: Pipe;
  send!: ReturnType<typeof pairTicks>;
  closedWith: string | undefined;
  chat: string[] = [];
  onFrame?: (messages: ServerMessage[]) => void;
  /** Inputs sent on each tick. An honest client sends one. */
  stepsPerTick = 1;
  network: Network;
  name: string;
  quality: LinkQuality;

  constructor(network: Network, name: string, quality: LinkQuality) {
    this.network = network;
    this.name = name;
    this.quality = quality;
  }

  get id() {
    return this.connection.entityId!;
  }

  /** Whatever was on its way over an earlier link is lost. */
  async connect(at?: Place) {
    const { network, name } = this;
    const { latencyMs = 0, jitterMs = 0 } = this.quality;
    const delayMs = () => latencyMs / 2 + network.random() * jitterMs;
    const down = (this.down = new Pipe(delayMs));
    const up = (this.up = new Pipe(delayMs));
    this.send = pairTicks((messages) => up.put(clientFrames.encode(messages), network.nowMs));
    let connection: Connection | undefined = undefined;
    const link = {
      send: (messages: readonly ServerMessage[]) => down.put(serverFrames.encode(messages), network.nowMs),
      close: (code: string) => {
        this.closedWith = code;
        connection?.end('dropped');
      },
    };
    const identity = {
      key: name,
      name,
      model: 'bundled:villager',
      role: 'player' as const,
      can: (permission) => permission === 'chat',
    };
    const joined = await network.runtime.join(identity, network.isEdged ? await network.throughEdge(link) : link, at);
    if (!joined.ok) throw new Error(joined.code);
    this.connection = connection = joined.value;
    const world = {
      name: '',
      spawn: { x: 0, y: 0, z: 0, cell: 0 },
      revision: '',
      bundledRevision: '',
      bundledModels: [],
    };
    connection.post({
      type: 'welcome',
      version: PROTOCOL_VERSION,
      entityId: this.id,
      token: '',
      epochSeconds: 0,
      world,
    });
  }

  stall(ms: number, directions = [this.up, this.down]) {
    for (const pipe of directions) pipe.blockedUntilMs = this.network.nowMs + ms;
  }

  exchange(nowMs: number, ticks: boolean) {
    for (const frame of this.down.take(nowMs)) {
      const decoded = serverFrames.decode(frame);
      if (!decoded.ok) throw new Error(decoded.message);
      for (const message of decoded.messages) {
        this.replica.receive(message, nowMs);
        if (message.type === 'event' && message.name === 'chat')
          this.chat.push((message.data as { text: string }).text);
      }
      this.onFrame?.(decoded.messages);
    }
    for (let step = 0; ticks && step < this.stepsPerTick; step++) {
      const message = this.replica.step(nowMs);
      if (message) this.send([message]);
    }
    for (const frame of this.up.take(nowMs)) {
      const decoded = clientFrames.decode(frame);
      if (!decoded.ok) throw new Error(decoded.message);
      for (const message of decoded.messages) if (message.type !== 'hello') this.connection.receive(message);
    }
  }
}

/** The real runtime and its clients, on a fake clock. */
export class Network {
  nowMs = 0;
  clients: SimulatedClient[] = [];
  afterTick?: () => void;
  random: () => number;
  runtime: Runtime;
  options: Partial<RuntimeOptions>;
  /** Whether an edge makes the snapshots of those who connect. */
  isEdged = Number(process.env.PORTALSPACE_EDGES) > 0;
  #edge: EdgeEnd | undefined;
  readonly #seating: ((link: Link) => void)[] = [];

  constructor(seed: number, options: Partial<RuntimeOptions> = { terrain: flatGround }) {
    this.random = createRandom(seed);
    this.options = options;
    this.runtime = new Runtime({
      seed,
      log: quiet,
      spawn: { x: 1000, y: 1000 },
      scripting: nodeScripting(),
      ...options,
    });
  }

  get sim() {
    return this.runtime.sim;
  }

  /** The owner's link to a client on an edge. What the client sends still goes straight to its connection. */
  throughEdge(link: Link) {
    if (!this.#edge) {
      const [near, far] = createChannelPair();
      new OwnerEnd(near, { log: quiet, seat: async (_ticket, client) => this.#seating.shift()!(client.link) });
      this.#edge = new EdgeEnd(far, quiet);
    }
    this.#edge.seat(undefined, { ...link, cross() {} }, () => {});
    return new Promise<Link>((resolve) => this.#seating.push(resolve));
  }

  async join(name: string, quality: LinkQuality = {}, at?: Place) {
    const client = new SimulatedClient(this, name, quality);
    await client.connect(at);
    this.runtime.sync();
    const { source, groundEditsOf, terrain } = this.options;
    if (terrain) client.replica = new Replica({ predict: true, terrain });
    for (const id of source ? chunksAround(chunkOf(this.positionOf(client.id)), 1) : []) {
      client.replica.space.add((await loadChunkContents({ source: source!, groundEditsOf }, id)).collision);
    }
    this.clients.push(client);
    return client;
  }

  spawn(position: Position, name = '') {
    const id = this.runtime.inbox.nextId();
    const appearance = { name, model: 'bundled:villager', rotation: NO_ROTATION, scale: 1 };
    this.runtime.inbox.push({ type: 'spawn', id, kind: 'spawned', appearance, position, heading: 0 });
    return id;
  }

  steer(id: number, forward: number, heading: number, run = false) {
    this.runtime.inbox.push({ type: 'steer', id, move: { forward, strafe: 0, heading, run, jump: false } });
  }

  positionOf(id: number) {
    const { x, y, z, cell } = this.sim.components.Transform;
    const slot = this.sim.slots.get(id)!;
    return { x: x[slot], y: y[slot], z: z[slot], cell: cell[slot] };
  }

  async run(ticks: number, beforeEach?: () => unknown) {
    for (let tick = 0; tick < ticks; tick++) {
      await beforeEach?.();
      await this.runtime.streaming.idle();
      for (let step = 0; step < STEPS_PER_TICK; step++) {
        this.nowMs += TICK_MS / STEPS_PER_TICK;
        this.clients.forEach((client, index) => client.exchange(this.nowMs, index % STEPS_PER_TICK === step));
      }
      this.runtime.tick();
      if (this.#edge) await new Promise((resolve) => setImmediate(resolve));
      this.afterTick?.();
    }
  }
}
