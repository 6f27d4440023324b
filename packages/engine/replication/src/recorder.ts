import {
  FAR_PERIOD_TICKS,
  HEADING_STEPS,
  POSITION_STEPS_PER_METER,
  ROTATION_STEPS,
  roundOrientation,
  State,
  STATE_LENGTH,
} from '@portalspace/protocol';
import { controlsOf, orientationOf, type Simulation, spaceOfEntity } from '@portalspace/sim';
import { isIndoors, type Quat } from '@portalspace/space';
import { recordAnimations } from './animations.ts';
import { Cabs } from './cabs.ts';
import { type News, noNews, Scene, type Spawn } from './scene.ts';

/** After three updates in each tier, an entity that has not moved has the code for that, and keeps it. */
const SETTLING_TICKS = 3 * FAR_PERIOD_TICKS + 1;
/** No count of teleports is this, so the first update of a slot that has it is a whole state. */
const NO_WARPS = -1;

const stepsOf = (metres: number): number => Math.floor(metres * POSITION_STEPS_PER_METER + 0.5);
const isSame = (a: Quat | undefined, b: Quat | undefined): boolean =>
  a?.w === b?.w && a?.x === b?.x && a?.y === b?.y && a?.z === b?.z;

function spawnOf(sim: Simulation, slot: number): Spawn {
  const { Identity } = sim.components;
  const { name, model, scale, look, rotation: turn } = Identity.appearance[slot];
  const kind = controlsOf(sim, slot) ? 'player' : 'spawned';
  const rotation = [turn.w, turn.x, turn.y, turn.z].map((part) => Math.round(part * ROTATION_STEPS) + 0);
  return { type: 'spawn', entityId: Identity.id[slot], kind, name, model, rotation, scale, look };
}

function newsOf(sim: Simulation): News {
  const news = noNews();
  const { from, inverted } = sim.components.Hidden;
  const restyled = new Set<number>();
  for (const change of sim.changes) {
    if (!('slot' in change) || change.type === 'parameters') continue;
    const { type, slot } = change;
    if (type === 'restyled') restyled.add(slot);
    else if (type === 'hidden') news.hidden.push([slot, from[slot] ? [...from[slot]] : null, inverted[slot] === 1]);
    else news[type].push(slot);
  }
  news.restyled = [...restyled];
  news.spawns = news.spawned.concat(news.restyled).map((slot) => spawnOf(sim, slot));
  return news;
}

/** Keeps a scene up to date with a simulation. */
export class SceneRecorder {
  readonly scene: Scene;
  readonly #sim: Simulation;
  readonly #cabs = new Cabs();
  readonly #next = new Int32Array(STATE_LENGTH);
  /** Where the run of ticks that have been recorded without a gap began. */
  #firstTick = 0;

  constructor(sim: Simulation, worldId: string) {
    this.#sim = sim;
    this.scene = new Scene(worldId);
  }

  /** Call once in every tick, after its last change. */
  record(): void {
    const { scene } = this;
    const sim = this.#sim;
    const { tick } = sim;
    if (tick !== scene.tick + 1) this.#firstTick = tick;
    scene.begin(tick, newsOf(sim));
    for (const slot of scene.news.spawned) scene.near.states[slot * STATE_LENGTH + State.warps] = NO_WARPS;
    scene.near.bits.reset();
    this.#recordStates(tick - this.#firstTick > SETTLING_TICKS ? tick - SETTLING_TICKS : 0);
    // Whether a room is sealed is known only while its chunk is loaded.
    if (sim.changes.some(({ type }) => type === 'loaded' || type === 'unloaded'))
      for (const slot of scene.slots.values()) this.#recordSpace(slot);
    this.#cabs.record(sim, scene);
    recordAnimations(sim, scene);
    scene.finish();
  }

  #recordStates(stillBefore: number): void {
    const { scene } = this;
    const { Transform, Extent, Tilt } = this.#sim.components;
    const { isLive, extent, moved, slotsUsed, orientations } = scene;
    const { publishedTick } = Transform;
    const { meters } = Extent;
    let count = 0;
    for (let slot = 0; slot < slotsUsed; slot++) {
      if (isLive[slot] === 0) continue;
      if (meters[slot] !== extent[slot]) scene.news.extents.push([slot, meters[slot]]);
      if (publishedTick[slot] < stillBefore) continue;
      moved[count++] = slot;
      this.#recordState(slot);
      if (Tilt.rotation[slot] || (orientations.size > 0 && orientations.has(slot))) this.#recordOrientation(slot);
    }
    scene.movedCount = count;
  }

  #recordState(slot: number): void {
    const { scene } = this;
    const { x, y, z, heading, gait, cell, warps, warpTick } = this.#sim.components.Transform;
    const next = this.#next;
    // Beyond 33,554 km these wrap around in the state, as they do on the wire.
    scene.x[slot] = (next[State.x] = stepsOf(x[slot])) / POSITION_STEPS_PER_METER;
    scene.y[slot] = (next[State.y] = stepsOf(y[slot])) / POSITION_STEPS_PER_METER;
    scene.z[slot] = (next[State.z] = stepsOf(z[slot])) / POSITION_STEPS_PER_METER;
    next[State.heading] = (heading[slot] * (HEADING_STEPS / 360) + 0.5) & (HEADING_STEPS - 1);
    next[State.gait] = gait[slot];
    next[State.cell] = isIndoors(cell[slot]) ? cell[slot] : 0;
    next[State.warps] = warps[slot] & 3;
    if (
      next[State.warps] !== scene.near.states[slot * STATE_LENGTH + State.warps] ||
      warpTick[slot] !== scene.warpTick[slot]
    )
      scene.news.placed.push([slot, scene.x[slot], scene.y[slot], scene.z[slot], warpTick[slot]]);
    if (next[State.cell] !== 0 || scene.space[slot] !== 0) this.#recordSpace(slot);
    scene.near.write(slot, next, 0);
  }

  #recordSpace(slot: number): void {
    const space = spaceOfEntity(this.#sim, slot);
    if (space !== this.scene.space[slot]) this.scene.news.spaces.push([slot, space]);
  }

  #recordOrientation(slot: number): void {
    const exact = orientationOf(this.#sim, slot);
    const orientation = exact && roundOrientation(exact);
    if (!isSame(this.scene.orientations.get(slot), orientation))
      this.scene.news.orientations.push([slot, orientation ?? null]);
  }
}
