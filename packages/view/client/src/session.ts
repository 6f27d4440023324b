import type { CollisionSpace } from '@portalspace/mover';
import {
  type ClientMessage,
  dispatch,
  fillMessages,
  type Handlers,
  type ServerMessage,
  TICKS_PER_SECOND,
} from '@portalspace/protocol';
import { cosDegrees, normalize, type Point, type Position, sinDegrees } from '@portalspace/space';
import { checked, lineOf } from './checks.ts';
import { Display } from './display.ts';
import { SessionEmitter } from './emitter.ts';
import { LinkMeter } from './link-meter.ts';
import { Replica } from './replica.ts';
import type {
  ClientEntity,
  Input,
  LinkStats,
  Session,
  SessionEvents,
  SessionOptions,
  WorldInfo,
} from './session-types.ts';
import { baseUrlOf, ConnectError } from './socket.ts';
import { Surroundings } from './surroundings.ts';
import { startTicker } from './ticker.ts';
import { type Transport, webTransport } from './transport.ts';
import type { Completions, Ui } from './ui-types.ts';
import { Uplink } from './uplink.ts';
import { TICK_MS } from './view-clock.ts';
import {
  createCollisionLoader,
  createShapeLoader,
  describeWorld,
  fetchedBy,
  isElsewhere,
  isSameWorld,
  withRules,
} from './world-info.ts';

const SURVEY_PERIOD_TICKS = 6;
/** Lines typed while the link is down are sent when it is back, up to this many. The player is told of the rest. */
const UNSENT_LINES_MAX = 20;

/** Joins a replica to an uplink and a timer. */
export class LiveSession implements Omit<Session, 'world'> {
  // Both are set by the welcome, before anyone is given the session.
  worldInfo!: WorldInfo;
  token = '';
  /** Resolves at the first snapshot, or rejects with a `ConnectError`. */
  readonly entered: Promise<void>;
  readonly #base: URL;
  readonly #options: SessionOptions;
  readonly #transport: Transport;
  readonly #uplink: Uplink;
  readonly #events = new SessionEmitter();
  readonly #display = new Display(this.#events, ({ world }) => {
    this.#show(this.#describe(world));
    this.#events.emit('renewed', undefined);
  });
  readonly #meter = new LinkMeter();
  readonly #stopTicker: () => void;
  readonly #unsentLines: ClientMessage[] = [];
  /** Each world gets its own. */
  #replica: Replica;
  #handlers: Handlers<ServerMessage, number>;
  #surroundings: Surroundings | undefined;
  #state: 'joining' | 'in_world' | 'reconnecting' | 'closed' = 'joining';
  #entry!: { resolve(): void; reject(reason: ConnectError): void };
  #viewpoint: Position | undefined;
  #input: Input = {};
  #lostLines = 0;
  #isLoading = false;
  #away = false;
  #ticks = 0;
  #shown = false;

  constructor(address: string, options: SessionOptions) {
    const { name, token, loads, world, sources, predict = sources !== undefined, reconnect = false } = options;
    this.#base = baseUrlOf(address);
    const invite = options.invite ?? new URL(address).searchParams.get('invite') ?? undefined;
    this.#transport = options.transport ?? webTransport;
    this.#options = { ...options, invite, predict };
    this.#replica = new Replica({ predict });
    this.#handlers = this.#createHandlers();
    this.#uplink = new Uplink(this.#base, this.#transport, { name, invite, token, loads, world }, reconnect, {
      onFrame: (messages, bytes) => this.#receive(messages, bytes),
      onReconnecting: () => {
        this.#state = 'reconnecting';
        this.#display.abandonCompletions();
        this.#events.emit('reconnecting', undefined);
      },
      onClosed: (reason) => this.#end(reason),
    });
    this.entered = new Promise((resolve, reject) => {
      this.#entry = { resolve, reject };
      this.#uplink.open().catch(reject);
    });
    this.#events.on('revised', (landblocks) => {
      this.#surroundings?.refresh(landblocks);
      void this.survey();
    });
    this.#stopTicker = startTicker((dueMs) => this.#tick(dueMs));
  }

  get entities(): ReadonlyMap<number, ClientEntity> {
    return this.#present().entities;
  }

  get me(): ClientEntity | undefined {
    return this.#present().me;
  }

  get space(): CollisionSpace {
    return this.#replica.space;
  }

  get spaceReady(): boolean {
    return this.#surroundings?.covers(this.#centres()) ?? true;
  }

  get worldSeconds(): number {
    const { epochSeconds, stopped } = this.#display.clock;
    return epochSeconds + (stopped ? 0 : this.#replica.viewTickAt(performance.now()) / TICKS_PER_SECOND);
  }

  get stats(): LinkStats {
    const { roundTripMs, bytesPerSecond } = this.#meter;
    const delayMs = (this.#replica.latestTick - this.#replica.viewTickAt(performance.now())) * TICK_MS;
    const corrections = (this.#replica.prediction?.corrections ?? 0) + this.#replica.vehicles.corrections;
    return { roundTripMs, bytesPerSecond, corrections, delayMs };
  }

  get mayBuild(): boolean {
    return this.#display.building.isAllowed;
  }

  get ui(): Ui {
    return this.#display.ui;
  }

  setInput(input: Input): void {
    this.#input = input;
    this.#replica.inputs.set(this.#isLoading ? {} : input);
  }

  reportReady(): void {
    if (!this.#isLoading || this.#state !== 'in_world') return;
    this.#setLoading(false);
    this.#uplink.send([{ type: 'ready', seenTick: this.#replica.latestTick }]);
  }

  setViewpoint(position: Position): void {
    this.#viewpoint = position;
  }

  say(typed: string, { channel }: { channel?: string } = {}): void {
    const text = lineOf(typed);
    const message =
      channel === undefined ? ({ type: 'command', text } as const) : checked({ type: 'speak', channel, text });
    if (this.#state === 'in_world') this.#uplink.send([message]);
    else if (this.#unsentLines.length < UNSENT_LINES_MAX) this.#unsentLines.push(message);
    else this.#lostLines++;
  }

  use(entityId: number): void {
    this.#offer({ type: 'use', entityId });
  }

  act(id: string, aim?: Point): void {
    const heading = this.me?.heading ?? 0;
    const [x, y, z] = aim ? normalize([aim.x, aim.y, aim.z]) : [sinDegrees(heading), cosDegrees(heading), 0];
    this.#offer({ type: 'action', id, x, y, z });
  }

  answer(id: string, choice?: string): void {
    if (!this.#offer({ type: 'answer', id, choice }) || choice !== undefined) return;
    this.#display.close(id);
    this.#display.settle();
  }

  submit(id: string, values: Record<string, string>): void {
    for (const message of fillMessages(id, values).map(checked)) this.#offer(message);
  }

  dress(outfit?: ClientMessage<'dress'>['outfit']): void {
    this.#offer({ type: 'dress', outfit });
  }

  complete(typed: string): Promise<Completions> {
    const text = lineOf(typed);
    const asked = this.#offer({ type: 'complete', text });
    return asked ? this.#display.expectCompletions(text) : Promise.resolve({ text, options: [] });
  }

  setAway(away: boolean): void {
    if (away === this.#away) return;
    this.#away = away;
    if (away) this.setInput({});
    // One last input leaves the avatar at rest for others to see.
    const rest = away ? this.#replica.step(performance.now()) : undefined;
    if (this.#state === 'in_world') this.#uplink.send([...(rest ? [rest] : []), { type: 'away', away }]);
  }

  on<Name extends keyof SessionEvents>(name: Name, listener: (detail: SessionEvents[Name]) => void): () => void {
    return this.#events.on(name, listener);
  }

  /** Resolves once the loads that are now due around the player have ended. */
  async survey(): Promise<void> {
    await this.#surroundings?.update(this.#centres());
  }

  close(): Promise<void> {
    this.#state = 'closed';
    this.#stopTicker();
    this.#replica.vehicles.clear();
    this.#display.abandonCompletions();
    return this.#uplink.close();
  }

  /** Sends a message if the link is up. */
  #offer(message: ClientMessage): boolean {
    checked(message);
    if (this.#state === 'in_world') this.#uplink.send([message]);
    return this.#state === 'in_world';
  }

  /** All reads in one turn of the event loop see the same moment. */
  #present(): Replica {
    if (!this.#shown) {
      this.#shown = true;
      queueMicrotask(() => (this.#shown = false));
      this.#replica.show(performance.now());
    }
    return this.#replica;
  }

  /** A key that is held would tell the server that the player is playing. The heading is left as the server has set it. */
  #setLoading(isLoading: boolean): void {
    this.#isLoading = isLoading;
    this.setInput({ ...this.#input, heading: undefined });
  }

  #centres(): Position[] {
    return this.#viewpoint ? [...this.#replica.predicted, this.#viewpoint] : this.#replica.predicted;
  }

  #createHandlers(): Handlers<ServerMessage, number> {
    const replica = this.#replica.handlers;
    return {
      ...replica,
      welcome: (message) => {
        this.#welcome(message);
        if (this.#state !== 'closed') this.#replica.restart(message.entityId);
      },
      world: (message) => {
        this.#travel(message);
        this.#replica.restart(message.entityId);
        this.#uplink.send([{ type: 'entered' }, ...(this.#away ? [{ type: 'away', away: true } as const] : [])]);
      },
      self: (message, nowMs) => {
        const heading = message.placedHeading;
        if (heading !== undefined && this.#options.loads) this.#setLoading(true);
        replica.self(message, nowMs);
        if (heading !== undefined && this.#state === 'in_world') this.#events.emit('teleported', { heading });
      },
      event: (message, nowMs) =>
        this.#display.receive(message, (id, ticks) => this.#replica.secondsUntil(id, ticks, nowMs)),
      pong: ({ nonce }, nowMs) => this.#meter.countPong(nonce, nowMs),
      // The socket ends after this frame, and the uplink decides whether to try again.
      goodbye: () => {},
    };
  }

  #receive(messages: ServerMessage[], bytes: number): void {
    const nowMs = performance.now();
    this.#meter.countFrame(bytes);
    for (const message of messages) {
      dispatch(this.#handlers, message, nowMs);
      if (this.#state === 'closed') return;
    }
    this.#display.settle();
    if (messages.some(({ type }) => type === 'snapshot' || (type === 'event' && this.#state === 'in_world')))
      this.#followRules();
    // Whoever holds on to an entity or to the map must never find a newcomer without its position.
    if (messages.some(({ type }) => type === 'spawn')) this.#replica.show(nowMs);
    if (messages[0]?.type === 'world') void this.survey();
    if (this.#state !== 'in_world' && messages.some(({ type }) => type === 'snapshot')) this.#enter();
  }

  /** With other rules it is another planet, and all of it is loaded again. */
  #followRules(): void {
    const ruled = withRules(this.worldInfo, this.#display.building.rules);
    if (ruled === this.worldInfo) return;
    this.#show(ruled);
    if (this.#state !== 'joining') this.#events.emit('renewed', undefined);
  }

  #describe(world: ServerMessage<'world'>['world']): WorldInfo {
    return describeWorld(this.#base, this.#options, { world, token: this.token }, this.#display.building);
  }

  #welcome(welcome: ServerMessage<'welcome'>): void {
    this.token = welcome.token;
    const world = this.#describe(welcome.world);
    const isFirst = this.#state === 'joining';
    if (!isFirst && isElsewhere(world, this.worldInfo)) return this.#travel(welcome);
    this.#display.building.restart(welcome.world.landblocks ?? []);
    this.#display.restart();
    this.#display.clock = { epochSeconds: welcome.epochSeconds, stopped: false };
    if (!isFirst) {
      if (isSameWorld(world, this.worldInfo)) return;
      // Dats that were copied, patched or baked have a new revision, though the world and the player are the same.
      if (!this.#options.followsRevisions || world.name !== this.worldInfo.name)
        return this.#end(new ConnectError('world_changed', 'The server now has a different world.'));
    }
    this.#show(world);
  }

  /** Nothing of the old world is kept but the input that is being held, as over a teleport. */
  #travel({ world, epochSeconds }: Omit<ServerMessage<'world'>, 'type'>): void {
    const heading = this.#input.heading ?? this.#replica.me?.heading;
    this.#events.emit('travelled', { world: world.id ?? '' });
    this.#replica.vehicles.clear();
    this.#replica = new Replica({ predict: this.#options.predict === true });
    this.#handlers = this.#createHandlers();
    this.#viewpoint = undefined;
    this.#isLoading = false;
    this.setInput({ ...this.#input, heading });
    this.#display.building.moveTo(world.landblocks ?? []);
    this.#display.restart();
    this.#display.clock = { epochSeconds, stopped: false };
    this.#show(this.#describe(world));
  }

  #show(world: WorldInfo): void {
    const { sources, loadCollision } = this.#options;
    this.worldInfo = world;
    if (!sources) return;
    const fetched = fetchedBy(this.#transport, world);
    this.#replica.solids.useLoader(createShapeLoader(fetched, sources));
    this.#surroundings?.close();
    this.#surroundings = new Surroundings(
      this.space,
      loadCollision ? (id) => loadCollision(id, world) : createCollisionLoader(fetched, sources),
    );
  }

  #enter(): void {
    if (this.#state === 'reconnecting') this.#events.emit('reconnected', undefined);
    this.#state = 'in_world';
    for (const line of this.#unsentLines.splice(0)) this.#uplink.send([line]);
    if (this.#lostLines > 0) {
      const text = `While the link was down, ${UNSENT_LINES_MAX} lines were kept and ${this.#lostLines} more could not be.`;
      this.#lostLines = 0;
      this.#events.emit('chat', { from: '', text });
    }
    if (this.#away) this.#uplink.send([{ type: 'away', away: true }]);
    this.#entry.resolve();
  }

  #end(reason: ConnectError): void {
    void this.close();
    this.#entry.reject(reason);
    this.#events.emit('closed', { code: reason.code, message: reason.message });
  }

  #tick(dueMs: number[]): void {
    if (this.#away) return;
    const nowMs = performance.now();
    const isSecond = ++this.#ticks % TICKS_PER_SECOND === 0;
    if (isSecond) this.#uplink.countSecond();
    if (this.#state !== 'in_world') return;
    const messages = dueMs.flatMap((due) => this.#replica.step(due, nowMs) ?? []);
    if (isSecond) messages.push(this.#meter.probe(nowMs));
    if (this.#ticks % SURVEY_PERIOD_TICKS === 0) {
      void this.survey();
      if (this.#viewpoint && !this.#replica.me) messages.push({ type: 'view', ...this.#viewpoint });
    }
    this.#uplink.send(messages);
    this.#replica.show(nowMs);
  }
}

class ViewedSession extends LiveSession implements Session {
  get world(): WorldInfo {
    return this.worldInfo;
  }
}

/** Resolves at the first snapshot. Rejects with a `ConnectError` if the server refuses or does not answer. */
export async function openSession(address: string, options: SessionOptions = {}): Promise<Session> {
  const session = new ViewedSession(address, options);
  await session.entered;
  return session;
}
