// Loaded, with Jolt, only when the player comes near a vehicle.
import { Physics, type RigidBody } from '@portalspace/bodies';
import type { CollisionSpace, MoveInput } from '@portalspace/mover';
import type { ServerMessage } from '@portalspace/protocol';
import type { Chassis } from '@portalspace/sdk/vehicles';
import {
  add,
  combineRotations,
  inverseRotation,
  lerp,
  magnitude,
  NO_ROTATION,
  normalizeRotation,
  type Point,
  type Position,
  type Quat,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { specOfVehicle, UNATTENDED, VehicleRig } from '@portalspace/vehicles';
import { blend } from './track.ts';

export { loadJolt } from '@portalspace/bodies';

/** A correction above this is shown at once. */
const SNAP_METERS = 8;
/** What is left of a correction after each tick. */
const ERROR_KEPT = 0.8;

interface Shown {
  at: Vec3;
  rotation: Quat;
}

const NO_ERROR: Shown = { at: [0, 0, 0], rotation: NO_ROTATION };
const pointOf = ([x, y, z]: number[]): Point => ({ x, y, z });

/** The player's own vehicle, run ahead of the server in a world that has no other rigid body. */
export class Driving {
  readonly rig: VehicleRig;
  readonly #physics: Physics;
  readonly #body: RigidBody;
  #isFrozen = false;
  #error = NO_ERROR;
  /** What is shown moves from here to the body plus the error over the course of a tick. */
  #from: Shown | undefined;

  constructor(space: CollisionSpace, isObstacle: (key: number) => boolean, id: number, chassis: Chassis, mass: number) {
    this.#physics = new Physics(space, { isObstacle });
    this.rig = new VehicleRig(chassis);
    this.rig.isDriven = true;
    const nowhere = { position: { x: 0, y: 0, z: 0, cell: 0 }, rotation: NO_ROTATION };
    this.#body = this.#physics.add(id, specOfVehicle(chassis, mass), nowhere, this.rig);
  }

  get position(): Position {
    return this.#body.position;
  }

  /** A tick passes, with an input or without. */
  step(move: MoveInput | undefined): void {
    this.#from = this.#shownTo();
    const { at, rotation } = this.#error;
    this.#error = { at: times(at, ERROR_KEPT), rotation: normalizeRotation(blend(NO_ROTATION, rotation, ERROR_KEPT)) };
    if (move) this.#advance(move);
  }

  /** Takes the server's state and repeats the inputs that came after it. Returns how many metres out it had been. */
  reconcile(state: ServerMessage<'driving'>, pending: readonly { move: MoveInput }[]): number {
    const {
      x,
      y,
      z,
      cell,
      rotation: [w, i, j, k],
      steer,
      fork,
    } = state;
    const body = this.#body;
    const [before, shown] = [body.position, this.#shownTo()];
    const predicted: Vec3 = [before.x, before.y, before.z];
    this.#physics.place(body, {
      position: { x, y, z, cell },
      rotation: { w, x: i, y: j, z: k },
      velocity: pointOf(state.velocity),
      spin: pointOf(state.spin),
    });
    Object.assign(this.rig.levers, { steer, fork });
    this.rig.wheelSpins = state.wheelSpins;
    this.#isFrozen = state.frozen;
    for (const { move } of pending) this.#advance(move);

    const { position, rotation } = body;
    const now: Vec3 = [position.x, position.y, position.z];
    const meters = this.#from ? magnitude(subtract(predicted, now)) : 0;
    if (this.#from && meters <= SNAP_METERS) {
      const turn = combineRotations(shown.rotation, inverseRotation(rotation));
      this.#error = { at: subtract(shown.at, now), rotation: turn };
    } else {
      this.#error = NO_ERROR;
      this.#from = this.#shownTo();
    }
    return meters;
  }

  /** `fraction` is how much of a tick has passed since the last step. */
  poseAt(fraction: number): { position: Position; rotation: Quat } {
    const to = this.#shownTo();
    const from = this.#from ?? to;
    return {
      position: { ...pointOf(to.at.map((at, axis) => lerp(from.at[axis], at, fraction))), cell: this.position.cell },
      rotation: normalizeRotation(blend(from.rotation, to.rotation, fraction)),
    };
  }

  close(): void {
    this.#physics.close();
  }

  #advance(move: MoveInput): void {
    this.rig.input = this.#isFrozen ? UNATTENDED : move;
    this.#physics.step();
  }

  #shownTo(): Shown {
    const { position, rotation } = this.#body;
    return {
      at: add([position.x, position.y, position.z], this.#error.at),
      rotation: combineRotations(this.#error.rotation, rotation),
    };
  }
}
