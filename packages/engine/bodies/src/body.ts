import { magnitude, type Point, type Position, type Quat, type Vec3 } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';

/** In metres a second. A body that would go faster is held to it. */
export const SPEED_MAX = 100;

/** In metres, in the body's own frame. Every shape fits the box that `centre` and `half` give. */
export interface BodyShape {
  /** A sphere's or a capsule's radius is `half[0]`. A capsule stands along z. */
  type: 'box' | 'sphere' | 'capsule' | 'hull';
  centre: Vec3;
  half: Vec3;
  /** A hull's corners. */
  points?: Vec3[];
}

export interface BodySpec {
  shape: BodyShape;
  /** In kilograms. */
  mass: number;
  /** Against the world. Between two bodies it is the product of theirs. */
  friction: number;
  /** The share of its speed that it keeps in a collision. */
  bounce: number;
  /** Multiplies the weight of the water that it displaces. At 0, water does nothing to it. */
  buoyancy: number;
  /** The default is that of its shape. */
  centreOfMass?: Vec3;
}

/** The region that a body is in: one Jolt world, whose coordinates are relative to `origin`. */
export interface Host {
  readonly origin: { x: number; y: number };
  readonly world: Jolt.JoltInterface;
  readonly system: Jolt.PhysicsSystem;
  readonly bodies: Jolt.BodyInterface;
  readonly contacts: { readonly joined: Set<string> };
  dismiss(body: RigidBody): void;
  launch(body: RigidBody): void;
  pose(body: RigidBody): void;
  read(body: RigidBody): void;
}

/** A joint, as the bodies at its ends know it. */
export interface Link {
  readonly body: RigidBody;
  readonly other: RigidBody | undefined;
  attach(): void;
  detach(): void;
  runMotor(): void;
}

/** A body's presence in Jolt. It has one only while it, or a body near it, is awake. */
export interface Placed {
  readonly region: Host;
  readonly body: Jolt.Body;
  /** Otherwise it is held still, for others to meet. */
  readonly isDynamic: boolean;
  /** What Jolt has for these two, since asking it is slow. */
  isActive: boolean;
  layer: number;
}

/**
 * What drives a body, such as a car's wheels. Its Jolt body is made and destroyed whenever it wakes, sleeps or changes
 * region, so a rig keeps its state as plain data from `detach` to the next `attach`. Only a dynamic body's rig is attached.
 */
export interface Rig {
  /** It never sleeps, and comes first at the limit of awake bodies. After setting this, call `Physics.wake`. */
  readonly isDriven: boolean;
  /** May change anything before the Jolt body is made, its shape included. */
  configure?(settings: Jolt.BodyCreationSettings): void;
  attach(placed: Placed): void;
  /** Removes and frees all that `attach` added. The Jolt body is still there. */
  detach(placed: Placed): void;
  /** These run only while it is awake. `waterZ` is the surface where it is, and `afterStep` sees the body's new pose. */
  beforeStep?(waterZ: number): void;
  afterStep?(placed: Placed): void;
}

/** The first and last columns and rows of squares. */
export interface Span {
  west: number;
  south: number;
  east: number;
  north: number;
}

export interface Motion {
  position: Position;
  rotation: Quat;
  /** Of its centre of mass, in metres a second. */
  velocity?: Point;
  /** About the world's axes, in radians a second. */
  spin?: Point;
}

export const radiusOf = ({ type, half }: BodyShape): number => (type === 'sphere' ? half[0] : magnitude(half));

/** A rigid body as plain data, in world metres. Read it freely, and change it through `Physics`. */
export class RigidBody {
  readonly id: number;
  spec: BodySpec;
  rig: Rig | undefined;
  /** Of the sphere about `centre` that holds it. */
  radius: number;
  /** Of its own origin. The cell is the one that holds `centre`. */
  readonly position: Position = { x: 0.5, y: 0.5, z: 0.5, cell: 0 };
  readonly centre: Point = { x: 0.5, y: 0.5, z: 0.5 };
  readonly rotation: Quat = { w: 0.5, x: 0.5, y: 0.5, z: 0.5 };
  readonly velocity: Point = { x: 0.5, y: 0.5, z: 0.5 };
  readonly spin: Point = { x: 0.5, y: 0.5, z: 0.5 };
  /** As the last step that moved it found it. */
  readonly before = { centre: { x: 0.5, y: 0.5, z: 0.5 }, velocity: { x: 0.5, y: 0.5, z: 0.5 } };
  readonly joints: Link[] = [];
  /** Of the region that it is in, or was in last. A client sets this to the server's, so that both round alike. */
  origin: { x: number; y: number } | undefined;
  placed: Placed | undefined;
  /** It keeps its motion and does not move, as while its shape is not known. */
  isHeld = false;
  /** The step in which it, or an awake body near it, was last simulated. */
  neededStep = -1;
  /** The latest of `Staging`'s passes that made it a mover. */
  movingPass = -1;
  /** The squares that `BodyGrid` lists it in. */
  span: Span | undefined;
  /** At the limit of awake bodies, the lowest go first. */
  rank: number | undefined;

  constructor(id: number, spec: BodySpec, rig: Rig | undefined) {
    this.id = id;
    this.spec = spec;
    this.rig = rig;
    this.radius = radiusOf(spec.shape);
  }
}

/** Call after changing its position or rotation. */
export function updateCentre({ position, rotation: { w, x, y, z }, centre, spec }: RigidBody): void {
  const own = spec.shape.centre;
  const tx = 2 * (y * own[2] - z * own[1]);
  const ty = 2 * (z * own[0] - x * own[2]);
  const tz = 2 * (x * own[1] - y * own[0]);
  centre.x = position.x + own[0] + w * tx + y * tz - z * ty;
  centre.y = position.y + own[1] + w * ty + z * tx - x * tz;
  centre.z = position.z + own[2] + w * tz + x * ty - y * tx;
}

export const speedOf = ({ x, y, z }: Point): number => Math.sqrt(x * x + y * y + z * z);

export function copyPoint(to: Point, from: Point): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

/** Sets a velocity, held to `SPEED_MAX`. */
export function setVelocity(velocity: Point, to: Point): void {
  const share = Math.min(1, SPEED_MAX / speedOf(to));
  velocity.x = to.x * share;
  velocity.y = to.y * share;
  velocity.z = to.z * share;
}
