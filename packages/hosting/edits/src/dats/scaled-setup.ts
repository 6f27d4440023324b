import { blankSetup, PlacementKey, type Setup, SetupFlag } from '@portalspace/dat';
import { type Transform, NO_ROTATION, type Sphere, times } from '@portalspace/space';
import type { Model } from '@portalspace/dats';

const AT_ORIGIN: Transform = { origin: [0, 0, 0], rotation: NO_ROTATION };
const NO_SPHERE: Sphere = { center: [0, 0, 0], radius: 0 };

/** A Setup whose one part is this GfxObj. */
function wrap({ id, parts: [{ gfxObj }] }: Model): Setup {
  const sphere = gfxObj?.drawingBsp?.sphere ?? gfxObj?.physicsBsp?.sphere ?? NO_SPHERE;
  return {
    ...blankSetup(),
    flags: gfxObj?.physicsBsp ? SetupFlag.physicsTree : 0,
    parts: [id],
    placements: new Map([[PlacementKey.resting, { frames: [AT_ORIGIN], hooks: [] }]]),
    height: sphere.center[2] + sphere.radius,
    radius: sphere.radius,
    sortingSphere: sphere,
    selectionSphere: sphere,
  };
}

const mapValues = <Value>(map: Map<number, Value>, change: (value: Value) => Value): Map<number, Value> =>
  new Map([...map].map(([key, value]) => [key, change(value)]));

/** The dats place an object with no scale, so a model at another size needs a Setup of its own. */
export function scaleSetup(model: Model, id: number, scale: number): Setup {
  const setup = model.setup ?? wrap(model);
  const frame = ({ origin, rotation }: Transform): Transform => ({ origin: times(origin, scale), rotation });
  const framed = <Holder extends { frame: Transform }>(holder: Holder): Holder => ({
    ...holder,
    frame: frame(holder.frame),
  });
  const sphere = ({ center, radius }: Sphere): Sphere => ({ center: times(center, scale), radius: radius * scale });
  return {
    ...setup,
    id,
    flags: setup.flags | SetupFlag.scales,
    scales: model.parts.map((part) => times(part.scale, scale)),
    holdingLocations: mapValues(setup.holdingLocations, framed),
    connectionPoints: mapValues(setup.connectionPoints, framed),
    placements: mapValues(setup.placements, (pose) => ({ ...pose, frames: pose.frames.map(frame) })),
    cylinders: setup.cylinders.map(({ base, radius, height }) => ({
      base: times(base, scale),
      radius: radius * scale,
      height: height * scale,
    })),
    spheres: setup.spheres.map(sphere),
    height: setup.height * scale,
    radius: setup.radius * scale,
    sortingSphere: sphere(setup.sortingSphere),
    selectionSphere: sphere(setup.selectionSphere),
    lights: mapValues(setup.lights, framed),
  };
}
