import { add, cross, normalize, type Point, type Quat, rotate, subtract, type Vec3 } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import type { RigidBody } from './body.ts';
import { pairOf } from './contacts.ts';
import { jolt } from './jolt/load.ts';
import { copyOf, point, vector } from './jolt/values.ts';
import type { Region } from './region.ts';

/** Turns or slides at `speed`, or goes to `to`, with at most `force`: newtons, or newton metres for a hinge. */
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
/** How quickly a motor closes on `to`, in hertz. */
const MOTOR_STIFFNESS = 2;

/** Holds `body` to `other`, or to the world. */
export class Joint {
  readonly body: RigidBody;
  readonly other: RigidBody | undefined;
  readonly spec: JointSpec;
  #attached: { region: Region; constraint: Jolt.Constraint; pair: string } | undefined;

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
    const constraint = settings.Create(base, placed.body);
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
    const { speed = 0, to, force = 0 } = motor ?? {};
    const running = to === undefined ? jolt.EMotorState_Velocity : jolt.EMotorState_Position;
    let joint: Jolt.HingeConstraint | Jolt.SliderConstraint;
    if (this.spec.type === 'hinge') {
      joint = jolt.castObject(this.#attached.constraint, jolt.HingeConstraint);
      joint.SetTargetAngularVelocity(speed * RADIANS);
      joint.SetTargetAngle((to ?? 0) * RADIANS);
    } else {
      joint = jolt.castObject(this.#attached.constraint, jolt.SliderConstraint);
      joint.SetTargetVelocity(speed);
      joint.SetTargetPosition(to ?? 0);
    }
    const limits = joint.GetMotorSettings();
    limits.mMinForceLimit = limits.mMinTorqueLimit = -force;
    limits.mMaxForceLimit = limits.mMaxTorqueLimit = force;
    limits.mSpringSettings.mFrequency = MOTOR_STIFFNESS;
    joint.SetMotorState(motor ? running : jolt.EMotorState_Off);
  }

  #settings(body: Jolt.Body, base: Jolt.Body, { origin }: Region): Jolt.TwoBodyConstraintSettings {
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
