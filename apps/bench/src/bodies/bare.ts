import { type BodySpec, GRAVITY, type Jolt, jolt, PENETRATION_SLOP_METERS } from '@portalspace/bodies';
import { TICK_SECONDS } from '@portalspace/mover';
import type { Chassis } from '@portalspace/sdk/vehicles';
import type { Point } from '@portalspace/space';
import { createWheeledMotor } from '@portalspace/vehicles';
import { carAt, CARS, crateAt, CRATES, DRIVING, tossOf } from './scene.ts';

const [STATIC, MOVING] = [0, 1];
/** As a flat world's ground is cut. */
const SQUARE_METERS = 24;
const GROUND_METERS = 25 * SQUARE_METERS;

function createWorld(): Jolt.JoltInterface {
  const settings = new jolt.JoltSettings();
  const pairs = new jolt.ObjectLayerPairFilterTable(2);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STATIC, MOVING]) {
    pairs.EnableCollision(MOVING, layer);
    trees.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
  }
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  const world = new jolt.JoltInterface(settings);
  const system = world.GetPhysicsSystem();
  system.SetGravity(new jolt.Vec3(0, 0, -GRAVITY));
  const tuning = system.GetPhysicsSettings();
  tuning.mPenetrationSlop = PENETRATION_SLOP_METERS;
  system.SetPhysicsSettings(tuning);
  return world;
}

function groundShape(): Jolt.Shape {
  const list = new jolt.TriangleList();
  for (let x = -GROUND_METERS; x < GROUND_METERS; x += SQUARE_METERS) {
    for (let y = -GROUND_METERS; y < GROUND_METERS; y += SQUARE_METERS) {
      const [sw, se, nw, ne] = [0, 1, 2, 3].map(
        (corner) => new jolt.Vec3(x + (corner & 1) * SQUARE_METERS, y + (corner >> 1) * SQUARE_METERS, 0),
      );
      list.push_back(new jolt.Triangle(sw, se, ne));
      list.push_back(new jolt.Triangle(sw, ne, nw));
    }
  }
  return new jolt.MeshShapeSettings(list).Create().Get();
}

function carShape({ shape, centreOfMass }: BodySpec): Jolt.Shape {
  const settings = new jolt.ConvexHullShapeSettings();
  for (const corner of shape.points!) settings.mPoints.push_back(new jolt.Vec3(...corner));
  const hull = settings.Create().Get();
  const own = hull.GetCenterOfMass();
  const [x, y, z] = centreOfMass!;
  return new jolt.OffsetCenterOfMassShape(hull, new jolt.Vec3(x - own.GetX(), y - own.GetY(), z - own.GetZ()));
}

export interface BareScene {
  /** Works the pedals, steps, and reads each pose once. */
  tick: () => void;
  /** These show that it is doing what the simulation does. */
  countAwake: () => number;
  carSpeeds: () => number[];
}

type Material = Pick<BodySpec, 'mass' | 'friction' | 'bounce'>;

/** The scene in one Jolt world with nothing else, of the simulation's own car and crate. */
export function openBareScene(chassis: Chassis, car: BodySpec, crate: Material): BareScene {
  const world = createWorld();
  const system = world.GetPhysicsSystem();
  const bodies = system.GetBodyInterfaceNoLock();
  function add(shape: Jolt.Shape, { x, y, z }: Point, { mass, friction, bounce }: Material): Jolt.Body {
    const motion = mass ? jolt.EMotionType_Dynamic : jolt.EMotionType_Static;
    const at = new jolt.RVec3(x, y, z);
    const settings = new jolt.BodyCreationSettings(
      shape,
      at,
      new jolt.Quat(0, 0, 0, 1),
      motion,
      mass ? MOVING : STATIC,
    );
    settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
    settings.mFriction = friction * friction;
    settings.mRestitution = bounce;
    settings.mLinearDamping = 0;
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    return body;
  }
  add(groundShape(), { x: 0, y: 0, z: 0 }, { mass: 0, friction: 1, bounce: 0 });
  const [hull, cube] = [carShape(car), new jolt.BoxShape(new jolt.Vec3(0.5, 0.5, 0.5), 0.02)];
  const cars = Array.from({ length: CARS }, (_, i) => add(hull, carAt(i), car));
  const motors = cars.map((body) => createWheeledMotor({ system, body, chassis }));
  const crates = Array.from({ length: CRATES }, (_, i) => add(cube, { ...crateAt(i), z: 0.5 }, crate));
  system.OptimizeBroadPhase();
  const all = [...cars, ...crates];
  const levers = { steer: DRIVING.strafe, fork: 0 };
  const velocity = new jolt.Vec3();
  let ticks = 0;
  function tick(): void {
    for (const motor of motors) motor.step(DRIVING, levers, -Infinity);
    crates.forEach((body, i) => {
      const toss = tossOf(i, ticks);
      if (!toss) return;
      velocity.Set(toss.x, toss.y, toss.z);
      bodies.AddLinearVelocity(body.GetID(), velocity);
    });
    world.Step(TICK_SECONDS, 1);
    for (const body of all) {
      body.GetPosition();
      body.GetRotation();
    }
    ticks++;
  }
  return {
    tick,
    countAwake: () => all.filter((body) => body.IsActive()).length,
    carSpeeds: () => cars.map((body) => body.GetLinearVelocity().Length()),
  };
}
