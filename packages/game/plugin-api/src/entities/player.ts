import { type EventBus, messageOf, type Owner, type Runner, type Writes } from '@portalspace/plugin-host';
import type { EventMap, Outcome, Player, PlayerTraits, SpawnedEntity, TellOptions, Where } from '@portalspace/sdk';
import { positionOf } from '@portalspace/sim';
import type { Place } from '@portalspace/space';
import type { Figures } from '../animation/figures.ts';
import type { Models } from '../assets/models.ts';
import type { Sounds } from '../assets/sounds.ts';
import type { Engine } from '../engine.ts';
import type { Wardrobe } from '../outfits/wardrobe.ts';
import { chatMessage, toldMessage } from '../ui/lines.ts';
import { readPlace, wrapHeading } from '../world/places.ts';
import { checkWorldId } from '../worlds/worlds.ts';
import { LiveHandle, PUBLIC_FIELDS } from './live.ts';
import { publishAppearance, publishPace, publishVisibility } from './publish.ts';
import { Rides } from './rides.ts';
import { EntityState, type Move } from './state.ts';
import { combineStyles, type Defaults, NO_STYLE, restyle, type Style } from './style.ts';

export interface PlayerNeeds {
  engine: Engine;
  writes: Writes;
  runner: Runner;
  events: EventBus;
  figures: Figures;
  models: Models;
  sounds: Sounds;
  wardrobe: Wardrobe;
  players: ReadonlyMap<number, LiveHandle>;
}

export class PlayerHandle extends LiveHandle implements Player {
  readonly kind = 'player';
  readonly #needs: PlayerNeeds;
  readonly #defaults: Defaults;
  /** The traits that each context has given, oldest first. */
  readonly #layers = new Map<Owner, { style: Style; release(): void }>();
  #teleports = 0;
  readonly #rides: Rides;
  readonly #member: ReturnType<Engine['memberOf']>;

  /** The simulation has just spawned them, in this slot. */
  constructor(needs: PlayerNeeds, id: number, slot: number) {
    const { engine } = needs;
    const { Identity, Transform } = engine.sim.components;
    const position = positionOf(engine.sim, slot);
    const arrival: Move = { type: 'teleport', position, heading: Transform.heading[slot], sentAt: -1 };
    super(needs, new EntityState(engine, id, arrival, NO_STYLE));
    this.#needs = needs;
    this.#rides = new Rides(needs, id);
    this.#defaults = Identity.appearance[slot];
    this.#member = engine.memberOf(id);
    Object.defineProperties(this, PUBLIC_FIELDS);
  }

  protected get defaults(): Defaults {
    return this.#defaults;
  }

  get connected(): boolean {
    return this.exists && this.#member?.downlink !== undefined;
  }

  /** Stands for their connection. A new one has been sent nothing. */
  static linkOf(player: PlayerHandle): object | undefined {
    return player.#member?.downlink;
  }

  get ready(): boolean {
    return this.#member?.arrival.isReady ?? true;
  }

  get vehicle(): SpawnedEntity | undefined {
    return this.#rides.current?.vehicle;
  }

  get seat(): number | undefined {
    return this.#rides.current?.seat;
  }

  enter(vehicle: SpawnedEntity<unknown>, seat?: number): boolean {
    this.assertExists();
    const others = [...this.#needs.players.values()].filter((other) => other !== this) as PlayerHandle[];
    return this.#rides.enter(
      vehicle as SpawnedEntity,
      seat,
      others.flatMap((other) => other.#rides.current ?? []),
    );
  }

  exit(): void {
    this.#rides.exit();
  }

  get swimming(): boolean {
    const { slot } = this.state;
    return slot !== undefined && this.#needs.engine.sim.components.Mover.body[slot].swimming;
  }

  can(permission: string): boolean {
    return this.#member?.can(permission) ?? false;
  }

  readonly tell = (text: string, options?: TellOptions): void => {
    const message = toldMessage(text, options);
    if (message) this.#needs.writes.push(() => this.exists && this.#needs.engine.send(this.id, message));
  };

  /** A line from the host, which is sent whatever becomes of the plugin that is running. */
  notify(text: string): void {
    const message = chatMessage(text);
    this.#needs.writes.always(() => this.exists && this.#needs.engine.send(this.id, message));
  }

  teleport(where: Where): Promise<Outcome> {
    this.assertExists();
    const { engine, writes, runner, events } = this.#needs;
    const event: EventMap['teleport'] = { player: this, to: readPlace(engine, where), cancelled: false };
    let resolve!: (outcome: Outcome) => void;
    const outcome = new Promise<Outcome>((settle) => (resolve = settle));
    const go = (): void => {
      if (event.cancelled) return resolve('interrupted');
      engine.track(
        this.#travel(event.to)
          .then(resolve)
          .finally(() => resolve('unreachable')),
      );
    };
    writes.push(
      () => runner.later(() => (this.exists ? events.queue('teleport', event, go) : resolve('interrupted'))),
      () => resolve('interrupted'),
    );
    return outcome;
  }

  travel(worldId: string, at?: Where): Promise<Outcome> {
    const { engine, writes } = this.#needs;
    checkWorldId(worldId, 'travel');
    if (!this.exists) return Promise.resolve('interrupted');
    if (worldId === engine.world.id) return this.teleport(at ?? engine.world.spawn);
    // Only the other world knows the names of its places.
    const to = at === undefined || typeof at === 'string' ? at : readPlace(engine, at);
    let resolve!: (outcome: Outcome | Promise<Outcome>) => void;
    const outcome = new Promise<Outcome>((settle) => (resolve = settle));
    writes.push(
      () => resolve(this.exists ? engine.game.travel(this.id, worldId, to) : 'interrupted'),
      () => resolve('interrupted'),
    );
    return outcome;
  }

  setLayer(owner: Owner, traits: PlayerTraits): void {
    owner.assertOpen();
    this.assertExists();
    const before = this.#layers.get(owner);
    const style = restyle(this.#needs, owner.plugin, 'player', before?.style ?? NO_STYLE, traits);
    const release = before?.release ?? owner.own(() => this.#dropLayer(owner));
    const undo = (): void => {
      if (before && !owner.ended) this.#layers.set(owner, before);
      else release();
      this.#combine();
    };
    this.write(undo, owner.plugin);
    this.#layers.delete(owner);
    this.#layers.set(owner, { style, release });
    this.#combine();
  }

  /** They have left, and every handler has heard of it. */
  depart(): void {
    this.state.exists = false;
    for (const { release } of this.#layers.values()) release();
  }

  protected publish(): void {
    const { state } = this;
    if (state.slot === undefined) return;
    publishAppearance(this.#needs, state, this.#defaults);
    publishVisibility(this.#needs, state);
    publishPace(this.#needs, state);
  }

  #combine(): void {
    if (this.exists) this.state.style = combineStyles(Array.from(this.#layers.values(), ({ style }) => style));
  }

  #dropLayer(owner: Owner): void {
    this.#layers.delete(owner);
    this.#combine();
    this.refresh();
  }

  async #travel(to: Where): Promise<Outcome> {
    const { engine } = this.#needs;
    const attempt = ++this.#teleports;
    let place: Place;
    try {
      place = readPlace(engine, to);
    } catch (error) {
      engine.log.error({}, `A handler of "teleport" set a bad destination: ${messageOf(error)}`);
      return 'unreachable';
    }
    await Promise.resolve(); // loading must not start where the time limit could cut it short
    const position = await engine.reach(place);
    if (attempt !== this.#teleports || !this.exists) return 'interrupted';
    if (!position) return 'unreachable';
    engine.inbox.push({ type: 'teleport', id: this.id, position, heading: wrapHeading(place.heading ?? this.heading) });
    await engine.inbox.applied();
    return 'arrived';
  }
}
