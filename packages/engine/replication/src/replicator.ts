import {
  BitWriter,
  COUNTER_MODULUS,
  ORIGIN_REACH_METERS,
  ROTATION_STEPS,
  type ServerMessage,
  Tier,
} from '@portalspace/protocol';
import { controlsOf, positionOf, type Simulation } from '@portalspace/sim';
import type { Point, Position } from '@portalspace/space';
import { Cabs } from './cabs.ts';
import { EntityGrid } from './grid.ts';
import { Interest, NEAR_METERS } from './interest.ts';
import { Orientations } from './orientations.ts';
import { SharedUpdates } from './updates.ts';

/** Each viewer's interest is reviewed five times a second, on a tick of its own, and at once when something calls for it. */
const REVIEW_PERIOD_TICKS = 6;
/** Further arrivals of the same tick wait for the next regular review. */
const PROMPT_ARRIVALS_MAX = 64;
/** An origin is moved long before anything in sight of the viewer could be out of its reach. */
const ORIGIN_METERS_MAX = ORIGIN_REACH_METERS / 2;
const ZERO: Point = { x: 0, y: 0, z: 0 };

/** One client's end of the stream. */
export interface Viewer {
  /** Absent for a spectator, who sees from `eye`. */
  readonly playerId: number | undefined;
  eye: Position;
  /** A place, or an entity's id, that the eye keeps to. The viewer's own avatar stays in sight. */
  focus: Position | number | undefined;
  /** What the client reads coordinates against. */
  origin: Point;
  readonly interest: Interest;
  readonly phase: number;
  /** The tick of the last snapshot. Updates build on one another, so after a gap the stream starts again. */
  lastTick: number;
}

function keepOriginNear(viewer: Viewer, out: ServerMessage[]): void {
  const { eye, origin } = viewer;
  const meters = Math.max(Math.abs(eye.x - origin.x), Math.abs(eye.y - origin.y), Math.abs(eye.z - origin.z));
  if (meters <= ORIGIN_METERS_MAX) return;
  const [x, y, z] = [eye.x, eye.y, eye.z].map((along) => Math.round(along) + 0);
  viewer.origin = { x, y, z };
  out.push({ type: 'origin', x, y, z });
}

/** Tells each client what it can see. Each tick, call `prepare` once and then `write` for each viewer. */
export class Replicator {
  readonly #sim: Simulation;
  readonly #updates: SharedUpdates;
  readonly #orientations: Orientations;
  readonly #cabs: Cabs;
  readonly #grid: EntityGrid;
  readonly #marks: Uint8Array;
  readonly #bits = new BitWriter();
  readonly #spawnMessages = new Map<number, ServerMessage<'spawn'>>();
  /** Slots that whoever knows them may have to forget on this very tick. */
  readonly #unsettled: number[] = [];
  /** Slots that have just appeared somewhere, and that whoever is close should see on this very tick. */
  readonly #arrived: number[] = [];
  readonly #restyled = new Set<number>();
  readonly #entered: number[] = [];
  readonly #left: number[] = [];
  #viewersMade = 0;
  /** The grid is sorted only on the ticks that review someone's interest. */
  #isGridStale = true;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#marks = new Uint8Array(sim.slotCapacity);
    this.#grid = new EntityGrid(sim);
    this.#cabs = new Cabs(sim);
    this.#updates = new SharedUpdates(sim);
    this.#orientations = new Orientations(sim);
  }

  createViewer(playerId: number | undefined, eye: Position): Viewer {
    return {
      playerId,
      eye,
      focus: undefined,
      origin: ZERO,
      interest: new Interest(this.#marks),
      phase: this.#viewersMade++ % REVIEW_PERIOD_TICKS,
      lastTick: -1,
    };
  }

  prepare(): void {
    this.#unsettled.length = this.#arrived.length = 0;
    this.#restyled.clear();
    for (const change of this.#sim.changes) {
      if (!('slot' in change)) continue;
      if (change.type === 'spawned') this.#updates.begin(change.slot);
      else if (change.type === 'restyled') this.#restyled.add(change.slot);
      else this.#unsettled.push(change.slot);
      if (change.type === 'removed') this.#orientations.forget(change.slot);
      if (change.type === 'removed' || change.type === 'restyled') this.#spawnMessages.delete(change.slot);
      else if (this.#arrived.length < PROMPT_ARRIVALS_MAX) this.#arrived.push(change.slot);
    }
    this.#updates.encode();
    this.#orientations.prepare();
    this.#cabs.prepare();
    this.#isGridStale = true;
  }

  /** Appends this tick's messages. Their bits are valid until the next call. */
  write(viewer: Viewer, ack: number, out: ServerMessage[]): void {
    const { tick } = this.#sim;
    const { interest } = viewer;
    const restart = viewer.lastTick !== tick - 1;
    viewer.lastTick = tick;
    if (restart) {
      interest.clear();
      viewer.origin = ZERO;
      out.push({ type: 'keyframe', tick });
    }
    this.#entered.length = 0;
    if (restart || tick % REVIEW_PERIOD_TICKS === viewer.phase || this.#needsReview(viewer)) this.#review(viewer, out);
    if (this.#restyled.size > 0)
      for (const slot of this.#restyled) if (interest.knows(slot)) out.push(this.#spawnMessage(slot));
    this.#cabs.write(interest, this.#entered, out);
    this.#orientations.write(interest, viewer.eye, this.#entered, out);
    out.push({
      type: 'snapshot',
      tick: tick % COUNTER_MODULUS,
      ack: ack % COUNTER_MODULUS,
      bits: this.#assemble(interest),
    });
  }

  #needsReview({ interest, eye }: Viewer): boolean {
    const { x, y } = this.#sim.components.Transform;
    const extents = this.#sim.components.Extent.meters;
    for (const slot of this.#unsettled) if (interest.knows(slot)) return true;
    for (const slot of this.#arrived)
      if (Math.max(Math.abs(x[slot] - eye.x), Math.abs(y[slot] - eye.y)) < NEAR_METERS.enter + extents[slot])
        return true;
    return false;
  }

  #review(viewer: Viewer, out: ServerMessage[]): void {
    const sim = this.#sim;
    const own = viewer.playerId === undefined ? undefined : sim.slots.get(viewer.playerId);
    const { focus } = viewer;
    const followed = (typeof focus === 'number' ? sim.slots.get(focus) : undefined) ?? own;
    if (typeof focus === 'object') viewer.eye = focus;
    else if (followed !== undefined) viewer.eye = positionOf(sim, followed);
    keepOriginNear(viewer, out);
    if (this.#isGridStale) this.#grid.rebuild();
    this.#isGridStale = false;
    this.#left.length = 0;
    viewer.interest.review(sim, this.#grid, viewer.eye, viewer.playerId, this.#entered, this.#left);
    for (const slot of this.#left) out.push({ type: 'despawn', entityId: sim.components.Identity.id[slot] });
    for (const slot of this.#entered) out.push(this.#spawnMessage(slot));
  }

  #spawnMessage(slot: number): ServerMessage<'spawn'> {
    let message = this.#spawnMessages.get(slot);
    if (!message) {
      const { Identity } = this.#sim.components;
      const {
        name,
        model,
        scale,
        look,
        rotation: { w, x, y, z },
      } = Identity.appearance[slot];
      const kind = controlsOf(this.#sim, slot) ? 'player' : 'spawned';
      const rotation = [w, x, y, z].map((part) => Math.round(part * ROTATION_STEPS) + 0);
      message = { type: 'spawn', entityId: Identity.id[slot], kind, name, model, rotation, scale, look };
      this.#spawnMessages.set(slot, message);
    }
    return message;
  }

  #assemble({ tiers }: Interest): Uint8Array {
    const bits = this.#bits;
    bits.reset();
    bits.unsigned(tiers[Tier.near].count - tiers[Tier.near].settled + tiers[Tier.far].count - tiers[Tier.far].settled);
    for (let tier = 0; tier < tiers.length; tier++) {
      const { slots, settled, count } = tiers[tier];
      for (let i = settled; i < count; i++) this.#updates.writePlacement(bits, tier, slots[i]);
    }
    for (let tier = 0; tier < tiers.length; tier++) {
      this.#updates.copyUpdates(bits, tier, tiers[tier].slots, tiers[tier].settled);
      tiers[tier].settled = tiers[tier].count;
    }
    return bits.bytes();
  }
}
