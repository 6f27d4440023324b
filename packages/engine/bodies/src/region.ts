import { type CollisionSpace, sweepSphere, TICK_SECONDS, tileAlong, trackCell } from '@portalspace/mover';
import { isIndoors, outdoorCellAt, type Point } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import { type Host, type Placed, type RigidBody, SPEED_MAX, updateCentre } from './body.ts';
import { Contacts } from './contacts.ts';
import { touchesBox } from './grid.ts';
import { jolt } from './jolt/load.ts';
import { shapeOfBody } from './jolt/shapes.ts';
import { floatsOf, point, rotation, vector } from './jolt/values.ts';
import { type Capacity, destroyBody, destroyWorld, Layer } from './jolt/world.ts';
import { addBody, type Site } from './statics/fixed.ts';
import { soundAt } from './statics/ground.ts';
import { type ObstacleOptions, Obstacles } from './statics/obstacles.ts';
import { type Doorway, Scenery } from './statics/scenery.ts';
import { float } from './water.ts';

/** Jolt has no rolling resistance, so this is what stops a ball. */
const ROLLING_DAMPING = 1.2;
/** In radians a second: a small ball that rolls as fast as someone runs. */
const SPIN_MAX = 50;
/** An opening that faces down by more than this is the mouth of a stairwell, where the ground does not count. */
const HATCH_NORMAL_Z = -0.7;

const isOver = ({ centre: { x, y } }: RigidBody, { box }: Doorway): boolean =>
  x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;

/** One Jolt world, whose coordinates are relative to `origin`, since Jolt's are in single precision. */
export class Region implements Host, Site {
  readonly origin: { x: number; y: number };
  readonly layer: number;
  readonly capacity: Capacity;
  readonly world: Jolt.JoltInterface;
  readonly system: Jolt.PhysicsSystem;
  readonly bodies: Jolt.BodyInterface;
  readonly scenery: Scenery;
  readonly obstacles: Obstacles;
  readonly contacts: Contacts;
  /** The rigid bodies that are in it. */
  readonly residents = new Set<RigidBody>();
  /** Those that the coming step is to move. */
  readonly movers: RigidBody[] = [];
  neededStep = 0;
  readonly #space: CollisionSpace;
  /** The keys of the colliders that are no obstacles. The mover only asks whether it has one. */
  readonly #passable: ReadonlySet<number>;

  constructor(
    space: CollisionSpace,
    { origin, layer }: Omit<Site, 'bodies'>,
    capacity: Capacity,
    world: Jolt.JoltInterface,
    options: ObstacleOptions,
  ) {
    this.#space = space;
    this.#passable = Object.assign(new Set<number>(), { has: (key: number) => options.isObstacle?.(key) === false });
    this.origin = origin;
    this.layer = layer;
    this.capacity = capacity;
    this.world = world;
    this.system = world.GetPhysicsSystem();
    this.bodies = this.system.GetBodyInterfaceNoLock();
    this.scenery = new Scenery(space, this);
    this.obstacles = new Obstacles(space, this, options);
    this.contacts = new Contacts(origin);
    this.system.SetContactListener(this.contacts.listener);
  }

  /** Gives a body that has no Jolt body one here, asleep. */
  admit(body: RigidBody, isDynamic: boolean): void {
    const { spec, position, rig } = body;
    const shape = shapeOfBody(spec);
    const layer = isDynamic ? (isIndoors(position.cell) ? Layer.indoors : Layer.moving) : Layer.static;
    const settings = new jolt.BodyCreationSettings(
      shape,
      point(position.x - this.origin.x, position.y - this.origin.y, position.z),
      rotation(body.rotation),
      isDynamic ? jolt.EMotionType_Dynamic : jolt.EMotionType_Static,
      layer,
    );
    shape.Release();
    settings.mUserData = body.id;
    // Jolt takes the root of two frictions' product, and the world's is 1.
    settings.mFriction = spec.friction * spec.friction;
    settings.mRestitution = spec.bounce;
    settings.mLinearDamping = 0;
    if (spec.shape.type === 'sphere' || spec.shape.type === 'capsule') settings.mAngularDamping = ROLLING_DAMPING;
    settings.mMaxLinearVelocity = SPEED_MAX;
    settings.mMaxAngularVelocity = SPIN_MAX;
    settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
    settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
    settings.mMassPropertiesOverride.mMass = spec.mass;
    rig?.configure?.(settings);
    body.placed = { region: this, body: addBody(this.bodies, settings), isDynamic, isActive: false, layer };
    body.origin = this.origin;
    this.residents.add(body);
    if (isDynamic) rig?.attach(body.placed);
    for (const joint of body.joints) joint.attach();
  }

  dismiss(body: RigidBody): void {
    const placed = body.placed!;
    for (const joint of body.joints) joint.detach();
    if (placed.isDynamic) body.rig?.detach(placed);
    destroyBody(this.bodies, placed.body);
    body.placed = undefined;
    this.residents.delete(body);
  }

  /** Sets a dynamic body going as its plain data says. */
  launch({ placed, velocity, spin }: RigidBody): void {
    const { body } = placed!;
    this.bodies.ActivateBody(body.GetID());
    placed!.isActive = true;
    body.SetLinearVelocityClamped(vector(velocity.x, velocity.y, velocity.z));
    body.SetAngularVelocityClamped(vector(spin.x, spin.y, spin.z));
  }

  /** Puts a dynamic body where its plain data says. */
  pose(body: RigidBody): void {
    const { x, y, z } = body.position;
    const at = point(x - this.origin.x, y - this.origin.y, z);
    const id = body.placed!.body.GetID();
    this.bodies.SetPositionAndRotation(id, at, rotation(body.rotation), jolt.EActivation_DontActivate);
  }

  step(): void {
    for (const body of this.movers) this.#prepare(body, body.placed!);
    this.contacts.reset();
    this.world.Step(TICK_SECONDS, 1);
  }

  /** Copies the step's result to a body's plain data. */
  read(body: RigidBody): void {
    const { position, centre, velocity, spin, rotation: turn } = body;
    const own = body.placed!.body;
    const heap = jolt.HEAPF32;
    const { x, y, z } = centre;
    const isNearRooms = isIndoors(position.cell) || this.#entrancesAt(body).length > 0;
    let at = floatsOf(own.GetPosition());
    position.x = heap[at] + this.origin.x;
    position.y = heap[at + 1] + this.origin.y;
    position.z = heap[at + 2];
    at = floatsOf(own.GetRotation());
    turn.x = heap[at];
    turn.y = heap[at + 1];
    turn.z = heap[at + 2];
    turn.w = heap[at + 3];
    at = floatsOf(own.GetLinearVelocity());
    velocity.x = heap[at];
    velocity.y = heap[at + 1];
    velocity.z = heap[at + 2];
    at = floatsOf(own.GetAngularVelocity());
    spin.x = heap[at];
    spin.y = heap[at + 1];
    spin.z = heap[at + 2];
    updateCentre(body);
    position.cell =
      isNearRooms || this.#entrancesAt(body).length > 0
        ? trackCell(this.#space, { x, y, z, cell: position.cell }, centre)
        : outdoorCellAt(position.x, position.y);
  }

  /**
   * Jolt's own sweep misses a wall that a body has spun into, or is driven into by another. So a body whose centre has
   * crossed a face since `before` is put back, and bounces.
   */
  stopAtWalls(body: RigidBody, cellBefore: number): void {
    const { before, centre, position, velocity, spec } = body;
    if (this.obstacles.isEmpty && !this.#isAmongSolids(centre) && !this.#isAmongSolids(before.centre)) return;
    const hit = sweepSphere(this.#space, { ...before.centre, cell: cellBefore }, centre, 0, this.#passable);
    const { normal, position: at } = hit;
    // To the mover's rays, water that one wades in is ground.
    if (!normal || Math.abs(soundAt(this.#space, at, at.cell).water - at.z) < 0.01) return;
    const [dx, dy, dz] = [centre.x - before.centre.x, centre.y - before.centre.y, centre.z - before.centre.z];
    Object.assign(position, { x: position.x - dx, y: position.y - dy, z: position.z - dz, cell: cellBefore });
    const closing = Math.min(0, velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z);
    for (const axis of ['x', 'y', 'z'] as const) velocity[axis] -= (1 + spec.bounce) * closing * normal[axis];
    updateCentre(body);
    this.pose(body);
    this.launch(body);
  }

  /** A mesh has no inside to push a body out of, whether it was put there or pressed through. */
  keepAboveGround(body: RigidBody, bed = soundAt(this.#space, body.centre, body.position.cell).bed): void {
    const { position, centre, velocity, spec } = body;
    if (centre.z >= bed - 0.1 || !this.#meetsOutdoors(body)) return;
    position.z += bed + Math.min(...spec.shape.half) - centre.z;
    velocity.z = 0;
    updateCentre(body);
    this.pose(body);
    this.launch(body);
  }

  close(): void {
    for (const body of this.residents) this.dismiss(body);
    destroyWorld(this.world);
    jolt.destroy(this.contacts.listener);
  }

  #isAmongSolids({ x, y }: Point): boolean {
    return this.scenery.hasSolidsAt(tileAlong(x), tileAlong(y));
  }

  #entrancesAt({ centre }: RigidBody): readonly Doorway[] {
    return this.scenery.entrancesAt(tileAlong(centre.x), tileAlong(centre.y));
  }

  /** As in the mover, the outdoors counts for one that is outdoors or in a doorway to it. */
  #meetsOutdoors(body: RigidBody): boolean {
    let meets = !isIndoors(body.position.cell);
    for (const entrance of this.#entrancesAt(body)) {
      if (!touchesBox(body, entrance.box)) continue;
      if (entrance.plane.normal[2] > HATCH_NORMAL_Z) meets = true;
      else if (isOver(body, entrance)) return false;
    }
    return meets;
  }

  #prepare(body: RigidBody, placed: Placed): void {
    const { position, centre, radius, spec, rig } = body;
    const layer = this.#meetsOutdoors(body) ? Layer.moving : Layer.indoors;
    if (placed.layer !== layer) this.bodies.SetObjectLayer(placed.body.GetID(), (placed.layer = layer));
    const { bed, water } = soundAt(this.#space, centre, position.cell);
    this.keepAboveGround(body, bed);
    if (spec.buoyancy > 0 && centre.z - radius < water) float(body, placed.body, water);
    for (const joint of body.joints) if (joint.body === body) joint.runMotor();
    if (rig?.isDriven) placed.body.ResetSleepTimer();
    rig?.beforeStep?.(water);
  }
}
