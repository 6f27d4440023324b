import { cut, messageOf, type Owner } from '@portalspace/plugin-host';
import { eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { EventMap, Outcome, Player, PlayerTraits, Where } from '@portalspace/sdk';
import { positionOf } from '@portalspace/sim';
import type { Place } from '@portalspace/space';
import type { Engine } from '../engine.ts';
import { readPlace, wrapHeading } from '../world/places.ts';
import { type HandleParts, LiveHandle, LiveState, PUBLIC_FIELDS } from './live.ts';
import { NO_STYLE, restyle, type Style } from './style.ts';

/** What a plugin or the server says to a player is cut to this many characters. */
const TOLD_LENGTH_MAX = 8192;
const SPEED_MAX = 10;

export const chatMessage = (from: string, text: unknown): ServerMessage =>
  eventMessage('chat', { from, text: cut(String(text), TOLD_LENGTH_MAX) });

function combine(layers: Style[]): Style {
  const values = <Key extends keyof Style['checked']>(key: Key): NonNullable<Style['checked'][Key]>[] =>
    layers.map(({ checked }) => checked[key]).filter((value) => value !== undefined && value !== null);
  const joint: Style['checked'] & PlayerTraits = {};
  if (values('speed').length > 0)
    joint.speed = Math.min(
      SPEED_MAX,
      values('speed').reduce((a, b) => a * b),
    );
  if (values('tags').length > 0) joint.tags = [...new Set(values('tags').flat())];
  for (const key of ['frozen', 'flying', 'hidden'] as const) if (values(key).includes(true)) joint[key] = true;
  return {
    given: Object.freeze(Object.assign({}, ...layers.map(({ given }) => given), joint)),
    checked: Object.assign({}, ...layers.map(({ checked }) => checked), joint),
  };
}

export class PlayerHandle extends LiveHandle implements Player {
  readonly kind = 'player';
  readonly #own: { name: string; model: string };
  /** The traits that each context has given, oldest first. */
  readonly #layers = new Map<Owner, { style: Style; release(): void }>();
  #sentPace = '[1,false,false]';
  #teleports = 0;
  readonly #member: ReturnType<Engine['memberOf']>;

  constructor(parts: HandleParts, id: number, slot: number) {
    const { sim } = parts.engine;
    const { Identity, Transform } = sim.components;
    super(parts, id, new LiveState({ position: positionOf(sim, slot), heading: Transform.heading[slot] }, NO_STYLE));
    this.#own = Identity.appearance[slot];
    this.#member = parts.engine.memberOf(id);
    this.takeAppearance();
    Object.defineProperties(this, PUBLIC_FIELDS);
  }

  protected get fallback(): { name: string; model: string } {
    return this.#own;
  }

  get connected(): boolean {
    return this.exists && this.#member?.seat !== undefined;
  }

  get ready(): boolean {
    return this.#member?.arrival.isReady ?? true;
  }

  can(permission: string): boolean {
    return this.#member?.can(permission) ?? false;
  }

  readonly tell = (text: string): void => {
    const message = chatMessage('', text);
    this.parts.writes.push(() => this.exists && this.parts.engine.send(this.id, message));
  };

  /** A line from the host, which is sent whatever becomes of the plugin that is running. */
  notify(text: string): void {
    const message = chatMessage('', text);
    this.parts.writes.always(() => this.exists && this.parts.engine.send(this.id, message));
  }

  teleport(where: Where): Promise<Outcome> {
    this.assertExists();
    const { engine, writes, runner, events } = this.parts;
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

  setLayer(owner: Owner, traits: PlayerTraits): void {
    owner.assertOpen();
    this.assertExists();
    const before = this.#layers.get(owner);
    const style = restyle(this.parts, owner.plugin, 'player', before?.style ?? NO_STYLE, traits);
    const release = before?.release ?? owner.own(() => this.#dropLayer(owner));
    const undo = (): void => {
      if (before && !owner.ended) this.#layers.set(owner, before);
      else release();
      this.#combine();
    };
    this.parts.writes.push(() => this.sync(), undo, owner.plugin);
    this.#layers.delete(owner);
    this.#layers.set(owner, { style, release });
    this.#combine();
  }

  /** They have left, and every handler has heard of it. */
  depart(): void {
    this.state.exists = false;
    for (const { release } of this.#layers.values()) release();
  }

  protected sync(): void {
    if (!this.exists) return;
    this.syncLooks();
    const { speed = 1, frozen = false, flying = false } = this.state.style.checked;
    const pace = JSON.stringify([speed, frozen, flying]);
    if (pace !== this.#sentPace) this.parts.engine.inbox.push({ type: 'pace', id: this.id, speed, frozen, flying });
    this.#sentPace = pace;
  }

  #combine(): void {
    if (this.exists) this.state.style = combine(Array.from(this.#layers.values(), ({ style }) => style));
  }

  #dropLayer(owner: Owner): void {
    this.#layers.delete(owner);
    this.#combine();
    this.parts.writes.always(() => this.sync());
  }

  async #travel(to: Where): Promise<Outcome> {
    const { engine } = this.parts;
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
    engine.inbox.flush();
    return 'arrived';
  }
}
