import type { ClientEntity } from '@portalspace/client';
import type { Position } from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';
import { rotationOf } from './bounds.ts';
import { type Edit, keyOf, type Refusal } from './link.ts';
import type { Desk, Thing } from './state.ts';
import type { Surfaces } from './surfaces.ts';

/** Long enough after the server's answer for the real entity to have come. */
const ECHO_MS = 700;
/** A snapshot rounds positions. */
const SAME_SPOT_METERS = 0.06;
/** The server tells of no entity further from the avatar than this. */
const SIGHT_METERS = 192;

/** Stand-ins that only this builder sees: for what is being placed or moved, and for what their avatar is too far from. */
export class Ghosts {
  readonly #desk: Desk;
  readonly #surfaces: Surfaces;
  /** Edits whose entities may not have caught up. */
  readonly #echoes = new Set<Edit[]>();

  constructor(desk: Desk, surfaces: Surfaces) {
    this.#desk = desk;
    this.#surfaces = surfaces;
  }

  /** Shows the edits until shortly after they are made, or until they are refused. */
  async echo(edits: Edit[], answer: Promise<Refusal>): Promise<void> {
    this.#echoes.add(edits);
    setTimeout(() => this.#echoes.delete(edits), (await answer) === undefined ? ECHO_MS : 0);
  }

  /** The entities that these things have come alive as, unless they have wandered off. */
  entitiesOf(things: readonly Thing[], entities: Iterable<ClientEntity>): Set<number> {
    const spots = things.map(({ placement, look }) => ({ ...this.#surfaces.positionOf(placement.position), ...look }));
    const isAmong = ({ kind, model, position }: ClientEntity): boolean =>
      kind === 'spawned' && spots.some((at) => at.model === model && metersBetween(at, position) < SAME_SPOT_METERS);
    return new Set([...entities].filter(isAmong).map(({ id }) => id));
  }

  stage(entities: ClientEntity[], avatar: Position | undefined): ClientEntity[] {
    const { state, sketch } = this.#desk;
    const echoes = [...this.#echoes].flat();
    const ghosts = new Map<string, Thing>();
    for (const key of echoes.map(keyOf)) if (state.things.has(key)) ghosts.set(key, state.things.get(key)!);
    for (const [key, thing] of state.things) {
      const { x, y } = thing.placement.position;
      if (avatar && Math.hypot(x - avatar.x, y - avatar.y) > SIGHT_METERS) ghosts.set(key, thing);
    }
    const replaced = [
      ...ghosts.values(),
      ...echoes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
      ...sketch.draft.flatMap(({ placement }) => state.things.get(placement.key) ?? []),
    ];
    for (const thing of sketch.draft) ghosts.set(thing.placement.key, thing);
    const hidden = this.entitiesOf(replaced, entities);
    const shown = [...ghosts.values()].flatMap((thing, index) => this.#ghostOf(thing, -1 - index) ?? []);
    return [...entities.filter(({ id }) => !hidden.has(id)), ...shown];
  }

  #ghostOf(thing: Thing, id: number): ClientEntity | undefined {
    const { model, scale } = thing.look;
    const { position: spot } = thing.placement;
    if (model === undefined) return undefined;
    const pose = { position: this.#surfaces.positionOf(spot), heading: spot.heading ?? 0, rotation: rotationOf(thing) };
    return { id, kind: 'spawned', name: '', model, scale, look: undefined, gait: 'idle', ...pose };
  }
}
