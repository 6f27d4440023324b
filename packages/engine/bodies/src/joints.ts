import {
  add,
  clamp,
  cross,
  normalize,
  type Point,
  type Quat,
  rotate,
  subtract,
  turnBetween,
  type Vec3,
} from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import type { Host, Link, RigidBody } from './body.ts';
import { pairOf } from './contacts.ts';
import { jolt } from './jolt/load.ts';
import { copyOf, point, vector } from './jolt/values.ts';

/** Turns or slides at `speed`, as far as `to` if there is one, with at most `force`: newtons, or newton metres for a hinge. */
export interface Motor {
  speed?: number;
  to?: number;
  force: number;
}

/** Its measures are degrees for a hinge, counter-clockwise about the axis, and metres for a slider. */
export interface JointSpec {
  type: 'hinge' | 'slider';
  /** These two are in the body's own frame. */
  at: Vec3;
  axis: Vec3;
  /** The pose in which it measures 0, in the frame of the other body, or else in the world. */
  rest: { position: Point; rotation: Quat };
  min?: number;
  max?: number;
  /** The force that it takes to move it without a motor. */
  friction: number;
  motor?: Motor;
}

const RADIANS = Math.PI / 180;
/** On its way to `to`, unless it is given one. */
const MOTOR_SPEED = { hinge: 180, slider: 2 };
/** Near the end it slows to this many times what is left, each second. */
const MOTOR_GAIN = 8;
/** In a step. Less than this is standing still. */
const MOTOR_CREEP = 1e-4;

/** Holds `body` to `other`, or to the world. */
export class Joint implements Link {
  readonly body: RigidBody;
  readonly other: RigidBody | undefined;
  readonly spec: JointSpec;
  #attached: { region: Host; constraint: Jolt.HingeConstraint | Jolt.SliderConstraint; pair: string } | undefined;
  #lastAt = 0;

  constructor(body: RigidBody, other: RigidBody | undefined, spec: JointSpec) {
    this.body = body;
    this.other = other;
    this.spec = { ...spec };
  }

  /** Does nothing until both ends are in the same region. */
  attach(): void {
    const { placed } = this.body;
    const base = this.other ? this.other.placed?.body : jolt.JoltInterface.prototype.sGetFixedToWorldBody();
    if (this.#attached || !placed || !base || (this.other && this.other.placed?.region !== placed.region)) return;
    const settings = this.#settings(placed.body, base, placed.region);
    const kind = this.spec.type === 'hinge' ? jolt.HingeConstraint : jolt.SliderConstraint;
    const constraint = jolt.castObject(settings.Create(base, placed.body), kind);
    jolt.destroy(settings);
    placed.region.system.AddConstraint(constraint);
    const pair = pairOf(jolt.getPointer(base), jolt.getPointer(placed.body));
    if (this.other) placed.region.contacts.joined.add(pair);
    this.#attached = { region: placed.region, constraint, pair };
    this.drive(this.spec.motor);
  }

  detach(): void {
    this.#attached?.region.system.RemoveConstraint(this.#attached.constraint);
    this.#attached?.region.contacts.joined.delete(this.#attached.pair);
    this.#attached = undefined;
  }

  drive(motor: Motor | undefined): void {
    this.spec.motor = motor;
    if (!this.#attached) return;
    const { constraint } = this.#attached;
    const force = motor?.force ?? 0;
    const limits = constraint.GetMotorSettings();
    limits.mMinForceLimit = limits.mMinTorqueLimit = -force;
    limits.mMaxForceLimit = limits.mMaxTorqueLimit = force;
    constraint.SetMotorState(motor ? jolt.EMotorState_Velocity : jolt.EMotorState_Off);
  }

  /** Call before each step. Jolt's own way of going to a position is a spring, which sags under a load. */
  runMotor(): void {
    const { motor, type, min, max } = this.spec;
    const constraint = this.#attached?.constraint;
    if (!motor || !constraint) return;
    const isHinge = constraint instanceof jolt.HingeConstraint;
    const at = isHinge ? constraint.GetCurrentAngle() / RADIANS : constraint.GetCurrentPosition();
    let speed = motor.speed ?? MOTOR_SPEED[type];
    if (motor.to !== undefined) {
      const left = isHinge && min === undefined && max === undefined ? turnBetween(at, motor.to) : motor.to - at;
      speed = clamp(left * MOTOR_GAIN, -Math.abs(speed), Math.abs(speed));
    }
    if (isHinge) constraint.SetTargetAngularVelocity(speed * RADIANS);
    else constraint.SetTargetVelocity(speed);
    // A slow motor would otherwise fall asleep on its way.
    if (Math.abs(at - this.#lastAt) > MOTOR_CREEP) this.body.placed!.body.ResetSleepTimer();
    this.#lastAt = at;
  }

  #settings(body: Jolt.Body, base: Jolt.Body, { origin }: Host): Jolt.TwoBodyConstraintSettings {
    const { type, at, rest, min, max, friction } = this.spec;
    const axis = normalize(this.spec.axis);
    const normal = normalize(cross(axis, Math.abs(axis[0]) < 0.5 ? [1, 0, 0] : [0, 1, 0]));
    const { x, y, z } = rest.position;
    const baseCentre: Vec3 = this.other ? copyOf(base.GetShape().GetCenterOfMass()) : [origin.x, origin.y, 0];
    const settings = type === 'hinge' ? new jolt.HingeConstraintSettings() : new jolt.SliderConstraintSettings();
    settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
    settings.mPoint1 = point(...add(subtract([x, y, z], baseCentre), rotate(rest.rotation, at)));
    settings.mPoint2 = point(...subtract(at, copyOf(body.GetShape().GetCenterOfMass())));
    settings.mNormalAxis1 = vector(...rotate(rest.rotation, normal));
    settings.mNormalAxis2 = vector(...normal);
    const unit = type === 'hinge' ? RADIANS : 1;
    if (min !== undefined) settings.mLimitsMin = min * unit;
    if (max !== undefined) settings.mLimitsMax = max * unit;
    if (settings instanceof jolt.HingeConstraintSettings) {
      settings.mHingeAxis1 = vector(...rotate(rest.rotation, axis));
      settings.mHingeAxis2 = vector(...axis);
      settings.mMaxFrictionTorque = friction;
    } else {
      settings.mSliderAxis1 = vector(...rotate(rest.rotation, axis));
      settings.mSliderAxis2 = vector(...axis);
      settings.mMaxFrictionForce = friction;
    }
    return settings;
  }
}
