import { sweepSphere } from '@portalspace/mover';
import { check, handler, type Owner, type Runner, type EventBus } from '@portalspace/plugin-host';
import type { TriggerOutline } from '@portalspace/protocol';
import type { Trigger, TriggerOptions } from '@portalspace/sdk';
import { positionOf } from '@portalspace/sim';
import { clamp, isIndoors, lerp, type Place, type Position } from '@portalspace/space';
import { z } from 'zod';
import type { PlayerHandle } from '../entities/player.ts';
import { canMeet, exactPosition, readPlace } from './places.ts';
import { Tiles } from './tiles.ts';
import type { Engine } from '../engine.ts';
import { between } from '../schemas.ts';

interface Needs {
  engine: Engine;
  runner: Runner;
  events: EventBus;
}

/** Further than anyone moves in a tick. */
const STRIDE_METERS_MAX = 3;
/** Feet this far under the base still count, as on a slope. */
const UNDER_METERS = 1;
const WAIST_METERS = 0.9;

const optionsSchema = z.strictObject({
  at: z.unknown(),
  radius: between(0, 200),
  height: between(0, 1e4).default(2.5),
  onEnter: handler.optional(),
  onLeave: handler.optional(),
});

interface Zone extends Omit<TriggerOptions, 'at'> {
  owner: Owner;
  place: Place;
  height: number;
  /** Known once its surroundings have been loaded. */
  base: Position | undefined;
  inside: Set<PlayerHandle>;
  trigger: Trigger;
}

/** The fractions of a move between which it is inside a zone's cylinder. */
function crossing(
  { radius, height }: Zone,
  base: Position,
  from: Position,
  to: Position,
): [number, number] | undefined {
  const [x, y, dx, dy, dz] = [from.x - base.x, from.y - base.y, to.x - from.x, to.y - from.y, to.z - from.z];
  const [low, high] = [base.z - UNDER_METERS - from.z, base.z + height - from.z];
  const [a, b, c] = [dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius];
  if ((a === 0 ? c > 0 : b * b < a * c) || (dz === 0 && (low > 0 || high < 0))) return undefined;
  const root = Math.sqrt(b * b - a * c);
  const first = Math.max(0, a === 0 ? 0 : (-b - root) / a, dz === 0 ? 0 : Math.min(low / dz, high / dz));
  const last = Math.min(1, a === 0 ? 1 : (-b + root) / a, dz === 0 ? 1 : Math.max(low / dz, high / dz));
  return first <= last ? [first, last] : undefined;
}

/** Notices players who enter, leave or pass through triggers. */
export class Triggers {
  readonly #needs: Needs;
  readonly #zones = new Set<Zone>();
  readonly #tiles = new Tiles<Zone>();
  readonly #tracks = new Map<PlayerHandle, { from: Position; warps: number; tick: number; inside: Set<Zone> }>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  add(owner: Owner, options: TriggerOptions): Trigger {
    const { radius, height } = check(optionsSchema, options, 'trigger');
    const place = readPlace(this.#needs.engine, options.at);
    const inside = new Set<PlayerHandle>();
    const remove = owner.own(() => {
      this.#zones.delete(zone);
      this.#tiles.delete(zone, place.x, place.y, radius + STRIDE_METERS_MAX);
      for (const player of inside) this.#tracks.get(player)?.inside.delete(zone);
      inside.clear();
    });
    const trigger: Trigger = {
      get players() {
        return [...inside];
      },
      remove,
    };
    const zone: Zone = { ...options, owner, place, height, base: undefined, inside, trigger };
    this.#zones.add(zone);
    this.#tiles.add(zone, place.x, place.y, radius + STRIDE_METERS_MAX);
    return trigger;
  }

  /** Those whose surroundings are loaded. */
  outline(): TriggerOutline[] {
    return [...this.#zones].flatMap((zone) => {
      const base = zone.base ?? exactPosition(this.#needs.engine, zone.place);
      return base ? { base, radius: zone.radius, height: zone.height, isOccupied: zone.inside.size > 0 } : [];
    });
  }

  /** Call once a tick, from a step. */
  update(players: Iterable<PlayerHandle>): void {
    const { sim } = this.#needs.engine;
    const { x, y, warps } = sim.components.Transform;
    for (const player of players) {
      const slot = sim.slots.get(player.id);
      if (slot === undefined) continue;
      const near = this.#tiles.at(x[slot], y[slot]);
      const last = this.#tracks.get(player);
      if (near.size === 0 && !last) continue;
      const to = positionOf(sim, slot);
      const from = last?.warps === warps[slot] && last.tick === sim.tick - 1 ? last.from : to;
      const inside = last?.inside ?? new Set<Zone>();
      for (const zone of inside) if (!near.has(zone)) this.#cross(zone, player, inside, false);
      for (const zone of near) if (zone.owner.plugin.isRunning) this.#test(zone, player, inside, from, to);
      if (near.size === 0) this.#tracks.delete(player);
      else this.#tracks.set(player, { from: to, warps: warps[slot], tick: sim.tick, inside });
    }
  }

  /** Call from a step. */
  playerLeft(player: PlayerHandle): void {
    const inside = this.#tracks.get(player)?.inside ?? new Set();
    for (const zone of inside) this.#cross(zone, player, inside, false);
    this.#tracks.delete(player);
  }

  #test(zone: Zone, player: PlayerHandle, inside: Set<Zone>, from: Position, to: Position): void {
    const base = (zone.base ??= exactPosition(this.#needs.engine, zone.place));
    const span = base && crossing(zone, base, from, to);
    const isInside = !!span && span[1] === 1 && this.#reaches(base, to);
    if (inside.has(zone)) {
      if (!isInside) this.#cross(zone, player, inside, false);
      return;
    }
    if (!span) return;
    const t = clamp((span[0] + span[1]) / 2, 0, 1);
    const passed = { x: lerp(from.x, to.x, t), y: lerp(from.y, to.y, t), z: lerp(from.z, to.z, t), cell: to.cell };
    // One who was already in the cylinder, and not inside, was behind a wall; only where they are now counts.
    if (!isInside && !(span[0] > 0 && this.#reaches(base, passed))) return;
    this.#cross(zone, player, inside, true);
    if (!isInside) this.#cross(zone, player, inside, false);
  }

  /** Into another room, or between a room and the outdoors, a trigger reaches only along a clear line. */
  #reaches(base: Position, feet: Position): boolean {
    const { sim } = this.#needs.engine;
    if (base.cell === feet.cell || !(isIndoors(base.cell) || isIndoors(feet.cell))) return true;
    if (!canMeet(sim, base, feet)) return false;
    const [from, to] = [base, feet].map((at) => ({ ...at, z: at.z + WAIST_METERS }));
    return sweepSphere(sim.space, from, to, 0).fraction === 1;
  }

  #cross(zone: Zone, player: PlayerHandle, inside: Set<Zone>, entering: boolean): void {
    const { runner, events } = this.#needs;
    const { owner, trigger } = zone;
    inside[entering ? 'add' : 'delete'](zone);
    zone.inside[entering ? 'add' : 'delete'](player);
    const what = entering ? 'onEnter' : 'onLeave';
    if (zone[what]) runner.soon({ owner, what, code: () => this.#zones.has(zone) && zone[what]!(player) });
    events.queue(entering ? 'triggerEntered' : 'triggerLeft', { player, trigger });
  }
}
