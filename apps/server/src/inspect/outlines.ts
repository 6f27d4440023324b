import { INSPECTED_METERS, type Outlines, type Page } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import { distance } from '@portalspace/sdk';
import { positionOf } from '@portalspace/sim';
import type { Point } from '@portalspace/space';

/** Of each kind. The nearest are sent. */
const OUTLINES_MAX = 300;

/** What each layer that only the server knows has near the eye. */
export function outlinesAround({ sim, plugins }: Runtime, eye: Point, layers: readonly string[]): Outlines {
  function nearest<Thing, Row>(
    things: Iterable<Thing>,
    metersTo: (thing: Thing) => number,
    describe: (thing: Thing) => Row,
  ): Page<Row> {
    const near = Array.from(things, (thing) => ({ thing, meters: metersTo(thing) }))
      .filter(({ meters }) => meters <= INSPECTED_METERS)
      .toSorted((a, b) => a.meters - b.meters);
    return { rows: near.slice(0, OUTLINES_MAX).map(({ thing }) => describe(thing)), count: near.length };
  }

  const outlines: Outlines = {};
  if (layers.includes('bodies')) {
    outlines.bodies = nearest(
      sim.physics.bodies.values(),
      ({ position, radius }) => distance(eye, position) - radius,
      (body) => {
        const { spec, position, rotation, velocity } = body;
        return { shape: spec.shape, position, rotation, velocity, isAwake: sim.physics.awake.has(body) };
      },
    );
  }
  if (layers.includes('paths')) {
    outlines.paths = nearest(
      sim.walkers.walking.values(),
      ({ slot }) => distance(eye, positionOf(sim, slot)),
      ({ slot, corners, next }) => {
        const { x, y, z } = positionOf(sim, slot);
        return [x, y, z, ...corners.slice(next)];
      },
    );
  }
  if (layers.includes('triggers')) {
    outlines.triggers = nearest(
      plugins.inspection.triggers(),
      ({ base, radius }) => distance(eye, base) - radius,
      (trigger) => trigger,
    );
  }
  return outlines;
}
