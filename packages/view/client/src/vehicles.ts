import type { CollisionSpace, MoveInput } from '@portalspace/mover';
import { LEVER_STEPS, type ServerMessage, TICKS_PER_SECOND } from '@portalspace/protocol';
import {
  combineRotations,
  headingOfRotation,
  inverseRotation,
  magnitude,
  normalizeRotation,
  type Point,
  type Position,
  type Quat,
  rotate,
  turnBetween,
  type Vec3,
} from '@portalspace/space';
import type { Driving } from './driving.ts';
import type { Mirror } from './mirror.ts';
import type { Cab, ClientEntity } from './session-types.ts';

/** Jolt is fetched when the player comes this near to a vehicle, so that it is there by the time they get in. */
const PREPARE_METERS = 10;
const RETRY_TICKS = 10 * TICKS_PER_SECOND;
/** As many as can be unconfirmed. */
const INPUTS_KEPT = 3 * TICKS_PER_SECOND;
const CORRECTION_METERS = 0.01;
/** Someone is taken to be on a vehicle from this far over its bottom to this far over its top. */
const [SOLE_METERS, JUMP_METERS] = [0.1, 1.5];
const STANDING_METERS_MAX = 40;

type Kit = typeof import('./driving.ts');

interface Pose {
  position: Position;
  rotation: Quat;
}

function pointOn({ position, rotation }: Pose, { x, y, z }: Point): Position {
  const [east, north, up] = rotate(rotation, [x, y, z]);
  return { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell };
}

/** The vehicles in sight: who is in them, and the prediction of the one that the player drives. */
export class Vehicles {
  corrections = 0;
  largestCorrectionMeters = 0;
  readonly #mirror: Mirror;
  readonly #space: CollisionSpace;
  readonly #predicts: boolean;
  readonly #cabs = new Map<number, ServerMessage<'vehicle'>>();
  /** Of each rigid body: how its model lies at heading 0. */
  readonly #rests = new Map<number, Quat>();
  #ownId: number | undefined;
  #inputs: { sequence: number; move: MoveInput }[] = [];
  #kit: Kit | undefined;
  #ticksUntilFetch = 0;
  #own: { id: number; driving: Driving; design: string } | undefined;

  constructor(mirror: Mirror, space: CollisionSpace, predicts: boolean) {
    this.#mirror = mirror;
    this.#space = space;
    this.#predicts = predicts;
  }

  /** Where the player is, while they are in a vehicle. */
  get position(): Position | undefined {
    const me = this.#mirror.entities.get(this.#ownId ?? NaN);
    return this.#own?.driving.position ?? (me?.ride && me.position);
  }

  get isPredicting(): boolean {
    return this.#own !== undefined;
  }

  /** For a new connection. */
  restart(ownId: number | undefined): void {
    this.#ownId = ownId;
    this.#inputs = [];
    this.clear();
  }

  /** Also frees what it has in Jolt. */
  clear(): void {
    for (const id of this.#rests.keys()) this.despawn(id);
  }

  spawn({ entityId, look, rotation: [w, x, y, z] }: ServerMessage<'spawn'>): void {
    if (!look?.vehicle) this.despawn(entityId);
    if (look?.body) this.#rests.set(entityId, normalizeRotation({ w, x, y, z }));
  }

  despawn(id: number): void {
    this.#rests.delete(id);
    this.#unseat(id);
    if (this.#cabs.delete(id)) this.#assign(id, { cab: undefined });
    if (this.#own?.id === id) this.#stopDriving();
  }

  update(cab: ServerMessage<'vehicle'>): void {
    const { entityId, riders } = cab;
    this.#unseat(entityId);
    this.#cabs.set(entityId, cab);
    if (this.#own?.id === entityId && riders[0] !== this.#ownId) this.#stopDriving();
  }

  reconcile(state: ServerMessage<'driving'>): void {
    const { entityId: id } = state;
    const { vehicle, body } = this.#mirror.entities.get(id)?.look ?? {};
    if (!this.#kit || !vehicle || !body) return;
    const design = JSON.stringify([id, vehicle, body.mass]);
    if (this.#own?.design !== design) {
      this.#stopDriving();
      const driving = new this.#kit.Driving(this.#space, (key) => !this.#rests.has(key), id, vehicle, body.mass);
      this.#own = { id, driving, design };
    }
    const pending = this.#inputs.filter(({ sequence }) => sequence > state.ack);
    const meters = this.#own.driving.reconcile(state, pending);
    if (meters > CORRECTION_METERS) this.corrections++;
    this.largestCorrectionMeters = Math.max(this.largestCorrectionMeters, meters);
  }

  /** A tick passes, with an input or without. */
  step(input: { sequence: number; move: MoveInput } | undefined): void {
    if (!this.#predicts || this.#cabs.size === 0) return;
    if (input && this.#inputs.push(input) > INPUTS_KEPT) this.#inputs.shift();
    this.#own?.driving.step(input?.move);
    if (!this.#kit && --this.#ticksUntilFetch <= 0 && this.#isNearVehicle()) void this.#fetchKit();
  }

  /** Call once the mirror shows the others. It moves the player's vehicle ahead, and puts each rider in their seat. */
  show(fraction: number): void {
    for (const [id, { riders, forward, steer, handbrake, fork, load }] of this.#cabs) {
      const entity = this.#mirror.entities.get(id);
      const chassis = entity?.look?.vehicle;
      const seen = this.#poseOf(id);
      if (!chassis || !seen) continue;
      const driving = this.#own?.id === id ? this.#own.driving : undefined;
      const pose = driving?.poseAt(fraction) ?? seen;
      const cab: Cab = {
        riders,
        orientation: pose.rotation,
        forward: driving?.rig.input.forward ?? forward / LEVER_STEPS,
        steer: driving?.rig.levers.steer ?? steer / LEVER_STEPS,
        handbrake: driving?.rig.input.jump ?? handbrake,
        fork: driving && !load ? driving.rig.levers.fork : fork / 100,
        load: load || undefined,
      };
      this.#assign(id, { cab });
      if (driving) {
        this.#carry(load, seen, pose);
        this.#carryStanding(id, seen, pose);
        this.#place(id, pose);
      }
      riders.forEach((rider, seat) => {
        if (!rider || seat >= chassis.seats.length) return;
        this.#assign(rider, { ride: { vehicleId: id, seat } });
        this.#place(rider, { ...pose, position: pointOn(pose, chassis.seats[seat]) });
      });
    }
  }

  #poseOf(id: number): Pose | undefined {
    const [entity, rest] = [this.#mirror.entities.get(id), this.#rests.get(id)];
    return (
      entity &&
      rest && { position: entity.position, rotation: combineRotations(entity.rotation, inverseRotation(rest)) }
    );
  }

  /** Moves a load as its forklift is moved, from where the server had it to where it is predicted. */
  #carry(id: number, from: Pose, to: Pose): void {
    const load = this.#poseOf(id);
    if (!load) return;
    const rotation = combineRotations(to.rotation, inverseRotation(from.rotation));
    const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => load.position[axis] - from.position[axis]);
    const position = pointOn({ position: to.position, rotation }, { x, y, z });
    this.#place(id, { position, rotation: combineRotations(rotation, load.rotation) });
  }

  /** Does the same for whoever stands on the vehicle, or has jumped from it. */
  #carryStanding(id: number, from: Pose, to: Pose): void {
    const box = this.#space.colliders.byKey.get(id)?.solid.shape.box;
    if (!box) return;
    const turn = turnBetween(headingOfRotation(from.rotation), headingOfRotation(to.rotation));
    for (const { id: other, position, heading, gait, look } of this.#mirror.entities.values()) {
      const offset: Vec3 = [position.x - from.position.x, position.y - from.position.y, position.z - from.position.z];
      if (look?.solid || look?.body || !(magnitude(offset) < STANDING_METERS_MAX)) continue;
      const [x, y, z] = rotate(inverseRotation(from.rotation), offset);
      const isOver = x > box.minX && x < box.maxX && y > box.minY && y < box.maxY;
      if (!isOver || z < box.minZ + SOLE_METERS || z > box.maxZ + JUMP_METERS) continue;
      this.#mirror.show(other, { position: pointOn(to, { x, y, z }), heading: (heading + turn + 360) % 360, gait });
    }
  }

  #place(id: number, { position, rotation }: Pose): void {
    this.#mirror.show(id, { position, heading: headingOfRotation(rotation), orientation: rotation, gait: 'idle' });
  }

  #assign(id: number, fields: Pick<ClientEntity, 'cab' | 'ride'>): void {
    const entity = this.#mirror.entities.get(id);
    if (entity) Object.assign(entity, fields);
  }

  #unseat(vehicleId: number): void {
    for (const rider of this.#cabs.get(vehicleId)?.riders ?? []) this.#assign(rider, { ride: undefined });
  }

  #stopDriving(): void {
    this.#own?.driving.close();
    this.#own = undefined;
  }

  #isNearVehicle(): boolean {
    const me = this.#mirror.latestStateOf(this.#ownId ?? NaN)?.position;
    return [...this.#cabs].some(([id, { riders }]) => {
      const at = this.#mirror.latestStateOf(id)?.position;
      return riders[0] === this.#ownId || (me && at && Math.hypot(at.x - me.x, at.y - me.y) < PREPARE_METERS);
    });
  }

  /** Until it has come, the player sees their vehicle as others do, a moment late. */
  async #fetchKit(): Promise<void> {
    this.#ticksUntilFetch = Infinity;
    try {
      const kit = await import('./driving.ts');
      await kit.loadJolt();
      this.#kit = kit;
    } catch {
      this.#ticksUntilFetch = RETRY_TICKS;
    }
  }
}
