import type { Box, CollisionSpace } from '@portalspace/mover';
import { normalizeRotation, type Point } from '@portalspace/space';
import {
  type BodySpec,
  copyPoint,
  type Link,
  type Motion,
  radiusOf,
  type Rig,
  RigidBody,
  setVelocity,
  updateCentre,
} from './body.ts';
import type { Contact } from './contacts.ts';
import { BodyGrid } from './grid.ts';
import { Joint, type JointSpec, type Motor } from './joints.ts';
import { point, vector } from './jolt/values.ts';
import type { Region } from './region.ts';
import { isSmall, Regions, REGIONS_MAX } from './regions.ts';
import { Staging } from './staging.ts';
import type { ObstacleOptions } from './statics/obstacles.ts';

/** In one world. The farthest of the rest stay where they are, and go on when there is room. */
export const AWAKE_MAX = 512;
const RANK_PERIOD_STEPS = 15;
const STILL: Point = { x: 0, y: 0, z: 0 };

export interface PhysicsOptions extends ObstacleOptions {
  /** How far a point is from the nearest person, in any unit. */
  remoteness?(point: Point): number;
}

/**
 * The rigid bodies of one world, which collide with its `CollisionSpace`. A body is plain data, and is in Jolt only while
 * something near it is awake. `loadJolt` must have resolved before `stage` or `step` is called, but for nothing else.
 */
export class Physics {
  readonly bodies = new Map<number, RigidBody>();
  readonly grid = new BodyGrid();
  /** What the last step moved, and what those struck. */
  readonly moved: RigidBody[] = [];
  readonly contacts: Contact[] = [];
  readonly #options: PhysicsOptions;
  readonly #awake = new Set<RigidBody>();
  readonly #regions: Regions;
  readonly #staging: Staging;
  /** Less than `AWAKE_MAX` while bodies lie so thick that their contacts would not fit. */
  #allowance = AWAKE_MAX;
  #isStaged = false;

  constructor(space: CollisionSpace, options: PhysicsOptions = {}) {
    const isObstacle = (key: number): boolean => !this.bodies.has(key) && options.isObstacle?.(key) !== false;
    this.#options = options;
    this.#regions = new Regions(space, { ...options, isObstacle });
    this.#staging = new Staging(space, this.#regions, this.grid, this.#awake);
  }

  /** Those that are moving, or that would be but for a limit or a chunk that has not loaded. */
  get awake(): ReadonlySet<RigidBody> {
    return this.#awake;
  }

  get regionCount(): number {
    return this.#regions.open.length;
  }

  /** It starts awake. One that had this id is replaced, and loses its joints. */
  add(id: number, spec: BodySpec, motion: Motion, rig?: Rig): RigidBody {
    if (this.bodies.has(id)) this.remove(this.bodies.get(id)!);
    const body = new RigidBody(id, spec, rig);
    this.bodies.set(id, body);
    this.#set(body, motion);
    return body;
  }

  remove(body: RigidBody): void {
    this.#wakeAround(body);
    for (const joint of body.joints.slice()) this.unjoin(joint);
    body.placed?.region.dismiss(body);
    this.bodies.delete(body.id);
    this.#awake.delete(body);
    this.grid.remove(body);
    this.#isStaged = false;
  }

  /** Changes what a body is, or what drives it. It keeps its motion and its joints. */
  refit(body: RigidBody, spec: BodySpec, rig: Rig | undefined): void {
    body.placed?.region.dismiss(body);
    this.#wakeAround(body);
    Object.assign(body, { spec, rig, radius: radiusOf(spec.shape) });
    this.#set(body, body);
  }

  /** Puts a body somewhere at once. A velocity or a spin that is left out is 0. */
  place(body: RigidBody, motion: Motion): void {
    this.#wakeAround(body);
    this.#set(body, motion);
  }

  /** Adds a velocity. */
  push(body: RigidBody, { x, y, z }: Point): void {
    const { velocity } = body;
    setVelocity(velocity, { x: velocity.x + x, y: velocity.y + y, z: velocity.z + z });
    this.wake(body);
    if (body.placed?.isDynamic) body.placed.region.launch(body);
  }

  /** An impulse in newton seconds, at a point of the world. Between `stage` and `step` it can also turn the body. */
  strike(body: RigidBody, { x, y, z }: Point, at: Point): void {
    const { placed, spec } = body;
    if (!placed?.isDynamic) return this.push(body, { x: x / spec.mass, y: y / spec.mass, z: z / spec.mass });
    const { origin, bodies } = placed.region;
    this.wake(body);
    bodies.AddImpulse(placed.body.GetID(), vector(x, y, z), point(at.x - origin.x, at.y - origin.y, at.z));
    placed.region.read(body);
  }

  wake(body: RigidBody): void {
    if (this.#awake.has(body)) return;
    this.#awake.add(body);
    body.rank = undefined;
    this.#isStaged = false;
  }

  /** For when something that bodies may lie on has moved or gone. */
  wakeWithin(box: Box): void {
    for (const body of this.grid.within(box)) this.wake(body);
  }

  /** Stops a body where it is, until something wakes it. */
  lull(body: RigidBody): void {
    body.placed?.region.dismiss(body);
    Object.assign(body.velocity, STILL);
    Object.assign(body.spin, STILL);
    this.#awake.delete(body);
    this.#isStaged = false;
  }

  join(body: RigidBody, other: RigidBody | undefined, spec: JointSpec): Joint {
    const joint = new Joint(body, other, spec);
    for (const end of other ? [body, other] : [body]) end.joints.push(joint);
    joint.attach();
    this.wake(body);
    return joint;
  }

  unjoin(joint: Link): void {
    joint.detach();
    for (const end of joint.other ? [joint.body, joint.other] : [joint.body]) {
      end.joints.splice(end.joints.indexOf(joint), 1);
      this.wake(end);
    }
  }

  drive(joint: Joint, motor: Motor | undefined): void {
    joint.drive(motor);
    this.wake(joint.body);
  }

  /** Gives the awake bodies their Jolt bodies, and attaches their rigs. `step` does this itself if need be. */
  stage(): void {
    this.#staging.stage(this.#candidates(), this.#allowance);
    for (const body of this.#staging.thawed.splice(0)) this.#wakeAround(body, body.centre.z + body.radius / 2);
    this.#isStaged = true;
  }

  /** Advances the world by one tick. */
  step(): void {
    this.moved.length = this.contacts.length = 0;
    if (this.#awake.size === 0 && this.#regions.open.length === 0) return;
    if (!this.#isStaged) this.stage();
    let isRoomy = true;
    for (const region of this.#regions.open.filter(({ movers }) => movers.length > 0)) {
      region.step();
      const share = region.contacts.count / region.capacity.contacts;
      isRoomy &&= share < 0.25;
      if (share < 0.5) this.#collect(region);
      else if (isSmall(region)) this.#regions.enlarge(region);
      else {
        // Jolt may have dropped contacts with the ground, so the step is thrown away.
        this.#allowance = Math.ceil(Math.min(this.#allowance, region.movers.length) / 4);
        this.#regions.enlarge(region);
      }
    }
    if (isRoomy) this.#allowance = Math.min(AWAKE_MAX, this.#allowance + 4);
    this.#isStaged = false;
  }

  /** Frees all that it has in Jolt. */
  close(): void {
    for (const region of this.#regions.open.slice()) this.#regions.close(region);
    this.#isStaged = false;
  }

  #set(body: RigidBody, { position, rotation, velocity = STILL, spin = STILL }: Motion): void {
    Object.assign(body.position, { x: position.x, y: position.y, z: position.z, cell: position.cell });
    Object.assign(body.rotation, normalizeRotation(rotation));
    setVelocity(body.velocity, velocity);
    setVelocity(body.spin, spin);
    updateCentre(body);
    this.grid.update(body);
    this.wake(body);
    this.#isStaged = false;
    const { placed } = body;
    if (!placed?.isDynamic) return placed?.region.dismiss(body);
    placed.region.pose(body);
    placed.region.launch(body);
  }

  /** Wakes those that may lie on it or lean on it. With `above`, only those whose centres are higher than that. */
  #wakeAround({ centre: { x, y, z }, radius }: RigidBody, above = -Infinity): void {
    const [minX, minY, maxX, maxY] = [x - radius, y - radius, x + radius, y + radius];
    for (const body of this.grid.within({ minX, minY, minZ: z, maxX, maxY, maxZ: z + radius }))
      if (body.centre.z > above) this.wake(body);
  }

  #candidates(): Iterable<RigidBody> {
    if (this.#awake.size <= this.#allowance && this.#regions.open.length < REGIONS_MAX) return this.#awake;
    const isDue = this.#staging.step % RANK_PERIOD_STEPS === 0;
    for (const body of this.#awake) {
      if (body.rig?.isDriven) body.rank = -1;
      else if (isDue || body.rank === undefined) body.rank = this.#options.remoteness?.(body.centre) ?? 0;
    }
    return [...this.#awake].toSorted((a, b) => a.rank! - b.rank!);
  }

  #collect(region: Region): void {
    for (const body of region.movers) if (body.joints.length > 0) this.#awake.add(body);
    for (const body of region.residents) {
      const placed = body.placed!;
      if (!placed.isDynamic) continue;
      const isActive = (placed.isActive = placed.body.IsActive());
      if (!isActive && !this.#awake.has(body)) continue;
      copyPoint(body.before.centre, body.centre);
      copyPoint(body.before.velocity, body.velocity);
      const { cell } = body.position;
      region.read(body);
      if (isActive) region.stopAtWalls(body, cell);
      if (isActive && body.centre.z < body.before.centre.z) region.keepAboveGround(body);
      this.grid.update(body);
      this.moved.push(body);
      body.rig?.afterStep?.(placed);
      if (isActive) this.wake(body);
      else this.#awake.delete(body);
    }
    for (const contact of region.contacts.begun) {
      this.contacts.push(contact);
      const struck = this.bodies.get(contact.other ?? 0);
      if (struck) this.wake(struck);
    }
  }
}
