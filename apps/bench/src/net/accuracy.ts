import type { Simulation } from '@portalspace/sim';
import { lerp } from '@portalspace/space';
import { type Accuracy, percentile, type Sighting } from './messages.ts';
import { isMoving, SIGHT_METERS, TICK_SECONDS, type Walker } from './workload.ts';

const NEAR_METERS = 64;

/** Keeps the server's true positions, and compares what clients drew with them. */
export function judgeAccuracy(
  sim: Simulation,
  walkers: readonly Walker[],
): { keepTick(): void; verdict(sightings: Sighting[]): Accuracy } {
  const { Transform } = sim.components;
  const truth = new Map<number, Float64Array[]>();
  let metersMoved = 0;
  let secondsMoving = 0;

  function keepTick(): void {
    const [x, y, z] = [Transform.x, Transform.y, Transform.z].map((axis) => axis.slice(0, sim.slotsUsed));
    const before = truth.get(sim.tick - 1);
    truth.set(sim.tick, [x, y, z]);
    if (!before) return;
    for (const slot of sim.slots.values())
      metersMoved += Math.hypot(x[slot] - before[0][slot], y[slot] - before[1][slot]);
    secondsMoving += TICK_SECONDS * walkers.filter((walker) => isMoving(walker, sim.tick)).length;
  }

  function trueAt(tick: number, id: number): number[] | undefined {
    const [from, to] = [truth.get(Math.floor(tick)), truth.get(Math.ceil(tick))];
    const slot = sim.slots.get(id);
    return from && to && slot !== undefined
      ? from.map((axis, i) => lerp(axis[slot], to[i][slot], tick % 1))
      : undefined;
  }

  function verdict(sightings: Sighting[]): Accuracy {
    const errorsCm = { near: [] as number[], far: [] as number[] };
    let views = 0;
    let inSight = 0;
    for (const [tick, id, x, y, z, viewerId] of sightings) {
      const [actual, eye, earlier] = [trueAt(tick, id), trueAt(tick, viewerId), trueAt(tick - 1, id)];
      if (!actual || !eye || !earlier) continue;
      const distance = Math.hypot(actual[0] - eye[0], actual[1] - eye[1]);
      if (distance > SIGHT_METERS) continue;
      if (id === viewerId) views++;
      inSight++;
      // Whatever stands still would flatter the figures.
      if (actual.every((value, axis) => value === earlier[axis])) continue;
      errorsCm[distance <= NEAR_METERS ? 'near' : 'far'].push(
        100 * Math.hypot(x - actual[0], y - actual[1], z - actual[2]),
      );
    }
    return {
      nearErrorP99Cm: percentile(errorsCm.near, 0.99),
      farErrorP99Cm: percentile(errorsCm.far, 0.99),
      entitiesInSight: inSight / views,
      meanSpeed: metersMoved / secondsMoving,
    };
  }

  return { keepTick, verdict };
}
