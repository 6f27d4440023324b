import {
  BitWriter,
  COUNTER_MODULUS,
  FAR_PERIOD_TICKS,
  ORIGIN_REACH_METERS,
  type ServerMessage,
  STATE_LENGTH,
  Tier,
  writePlacement,
} from '@portalspace/protocol';
import type { Point } from '@portalspace/space';
import { encodeParameters, type SentTrees, writeTrees } from './animations.ts';
import { EntityGrid } from './grid.ts';
import { Interest, NEAR_METERS, type Review } from './interest.ts';
import { Orientations } from './orientations.ts';
import type { Eye, Scene } from './scene.ts';
import { TierUpdates } from './updates.ts';

/** Each viewer's interest is reviewed five times a second, on a tick of its own, and at once when something calls for it. */
const REVIEW_PERIOD_TICKS = 6;
/** Further arrivals of the same tick wait for the next regular review. */
const PROMPT_ARRIVALS_MAX = 64;
/** An origin is moved long before anything in sight of the viewer could be out of its reach. */
const ORIGIN_METERS_MAX = ORIGIN_REACH_METERS / 2;
const ZERO: Point = { x: 0, y: 0, z: 0 };
const NOWHERE: Eye = { x: 0, y: 0, z: 0, space: 0 };

/** What one client has been sent. */
export interface Sent {
  /** Absent for a spectator. */
  readonly playerId: number | undefined;
  /** As of the last review. */
  eye: Eye;
  /** What the client reads coordinates against. */
  origin: Point;
  readonly interest: Interest;
  readonly trees: SentTrees;
  readonly phase: number;
  /** The tick of the last snapshot. Updates build on one another, so after a gap the stream starts again. */
  lastTick: number;
}

function keepOriginNear(sent: Sent, out: ServerMessage[]): void {
  const { eye, origin } = sent;
  const meters = Math.max(Math.abs(eye.x - origin.x), Math.abs(eye.y - origin.y), Math.abs(eye.z - origin.z));
  if (meters <= ORIGIN_METERS_MAX) return;
  const [x, y, z] = [eye.x, eye.y, eye.z].map((along) => Math.round(along) + 0);
  sent.origin = { x, y, z };
  out.push({ type: 'origin', x, y, z });
}

/** Tells each client what it can see of a scene. It does no work in a tick in which nobody is told anything. */
export class Replicator {
  readonly scene: Scene;
  readonly #far = new TierUpdates();
  readonly #orientations: Orientations;
  /** The latest, reused for the next. */
  readonly #review: Review;
  readonly #bits = new BitWriter();
  /** Slots that whoever knows them may have to forget on this very tick. */
  #unsettled: number[] = [];
  /** Slots that have just appeared somewhere, and that whoever is close should see on this very tick. */
  #arrived: number[] = [];
  #clientsMade = 0;
  #preparedTick = -Infinity;
  /** The grid is sorted only on the ticks that review someone's interest. */
  #isGridStale = true;

  constructor(scene: Scene) {
    this.scene = scene;
    const grid = new EntityGrid(scene);
    this.#review = { scene, grid, eye: NOWHERE, playerId: undefined, ownSlot: undefined, entered: [], left: [] };
    this.#orientations = new Orientations(scene);
  }

  addClient(playerId: number | undefined): Sent {
    return {
      playerId,
      eye: NOWHERE,
      origin: ZERO,
      interest: new Interest(),
      trees: new Map(),
      phase: this.#clientsMade++ % REVIEW_PERIOD_TICKS,
      lastTick: -2,
    };
  }

  /** Appends this tick's messages, whose bits are valid until the next call. Without an `eye`, a player sees from their avatar. */
  write(sent: Sent, ack: number, eye: Eye | undefined, out: ServerMessage[]): void {
    const { tick, news, spawns, cabs } = this.scene;
    if (this.#preparedTick !== tick) this.#prepare();
    const { interest } = sent;
    const restart = sent.lastTick !== tick - 1;
    sent.lastTick = tick;
    if (restart) {
      interest.clear();
      sent.trees.clear();
      sent.origin = ZERO;
      out.push({ type: 'keyframe', tick });
    }
    const { entered } = this.#review;
    if (entered.length > 0) entered.length = 0;
    if (restart || tick % REVIEW_PERIOD_TICKS === sent.phase || this.#needsReview(sent))
      this.#reviewInterest(sent, eye, out);
    for (const slot of news.restyled) if (interest.knows(slot)) out.push(spawns.get(slot)!);
    if (entered.length + news.restyled.length + news.trees.length > 0)
      writeTrees(this.scene, sent.trees, entered.concat(news.restyled.filter((slot) => interest.knows(slot))), out);
    if (cabs.size > 0) this.#writeCabs(interest, out);
    this.#orientations.write(interest, sent.eye, entered, out);
    out.push({
      type: 'snapshot',
      tick: tick % COUNTER_MODULUS,
      ack: ack % COUNTER_MODULUS,
      bits: this.#assemble(interest),
      parameters: encodeParameters(this.scene, interest, entered),
    });
  }

  #prepare(): void {
    const { tick, news } = this.scene;
    const hidden = news.hidden.map(([slot]) => slot);
    this.#unsettled = news.removed.concat(news.teleported, hidden);
    this.#arrived = news.teleported.concat(hidden, news.spawned).slice(0, PROMPT_ARRIVALS_MAX);
    this.#updateFarTier(this.#preparedTick !== tick - 1);
    this.#orientations.prepare();
    this.#isGridStale = true;
    this.#preparedTick = tick;
  }

  /** After a gap no client has the far tier's states, so it starts afresh. */
  #updateFarTier(isAfterGap: boolean): void {
    const { tick, news, near, moved, movedCount, slotsUsed, id } = this.scene;
    const far = this.#far;
    const ticksAgo = tick % FAR_PERIOD_TICKS;
    far.reserve(id.length);
    if (isAfterGap) {
      for (let slot = 0; slot < slotsUsed; slot++) far.deriveFar(slot, near.states, ticksAgo);
      return;
    }
    for (const slot of news.spawned) far.deriveFar(slot, near.states, 0);
    if (ticksAgo !== 0) return;
    far.bits.reset();
    for (let i = 0; i < movedCount; i++) far.write(moved[i], near.states, moved[i] * STATE_LENGTH);
  }

  #needsReview({ interest, eye }: Sent): boolean {
    const { x, y, extent } = this.scene;
    for (const slot of this.#unsettled) if (interest.knows(slot)) return true;
    for (const slot of this.#arrived)
      if (Math.max(Math.abs(x[slot] - eye.x), Math.abs(y[slot] - eye.y)) < NEAR_METERS.enter + extent[slot])
        return true;
    return false;
  }

  #reviewInterest(sent: Sent, eye: Eye | undefined, out: ServerMessage[]): void {
    const { scene } = this;
    const own = sent.playerId === undefined ? undefined : scene.slots.get(sent.playerId);
    if (eye) sent.eye = eye;
    else if (own !== undefined)
      sent.eye = { x: scene.x[own], y: scene.y[own], z: scene.z[own], space: scene.space[own] };
    keepOriginNear(sent, out);
    const review = this.#review;
    if (this.#isGridStale) review.grid.rebuild();
    this.#isGridStale = false;
    review.eye = sent.eye;
    review.playerId = sent.playerId;
    review.ownSlot = own;
    review.left.length = 0;
    sent.interest.review(review);
    for (const slot of review.left) out.push({ type: 'despawn', entityId: scene.id[slot] });
    for (const slot of review.entered) out.push(scene.spawns.get(slot)!);
  }

  #writeCabs(interest: Interest, out: ServerMessage[]): void {
    const { cabs, news } = this.scene;
    const { entered } = this.#review;
    for (const slot of entered) if (cabs.has(slot)) out.push(cabs.get(slot)!);
    for (const [slot, cab] of news.cabs) if (cab && interest.knows(slot) && !entered.includes(slot)) out.push(cab);
  }

  #assemble({ tiers }: Interest): Uint8Array {
    const { tick, id, near: nearUpdates } = this.scene;
    const bits = this.#bits;
    const near = tiers[Tier.near];
    const far = tiers[Tier.far];
    bits.reset();
    bits.unsigned(near.count - near.settled + far.count - far.settled);
    for (let i = near.settled; i < near.count; i++)
      writePlacement(bits, id[near.slots[i]], Tier.near, nearUpdates.states, near.slots[i] * STATE_LENGTH);
    for (let i = far.settled; i < far.count; i++)
      writePlacement(bits, id[far.slots[i]], Tier.far, this.#far.states, far.slots[i] * STATE_LENGTH);
    nearUpdates.copyTo(bits, near.slots, near.settled);
    if (tick % FAR_PERIOD_TICKS === 0) this.#far.copyTo(bits, far.slots, far.settled);
    near.settled = near.count;
    far.settled = far.count;
    return bits.bytes();
  }
}
