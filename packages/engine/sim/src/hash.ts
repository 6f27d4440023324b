import { walker } from '@portalspace/mover';
import { mixBits } from '@portalspace/space';
import { controlsOf } from './entities.ts';
import { createMove, isSteered, readMove } from './moves.ts';
import type { Simulation } from './simulation.ts';
import { numbersOfVehicles } from './vehicles/driving.ts';
import { numbersOfWalkers } from './walks.ts';

const double = new DataView(new ArrayBuffer(8));

/** A 64-bit digest of everything that decides what happens next. The same seed and inbox give the same hash. */
export function hashSimulation(sim: Simulation): string {
  const { Transform, Tilt, Mover, Steered, Hidden, Glide } = sim.components;
  let low = 0;
  let high = 0;
  const add = (value: number | boolean): void => {
    double.setFloat64(0, Number(value) + 0); // a recording cannot tell −0 from 0
    low = mixBits(low + double.getInt32(0) + 1) ^ high;
    high = mixBits(high + double.getInt32(4) + low);
  };
  const addFields = (fields: object | undefined): void => Object.values(fields ?? {}).forEach(add);

  [sim.seed, sim.tick, ...[...sim.statics.keys()].toSorted((a, b) => a - b)].forEach(add);
  for (const [id, slot] of sim.slots) {
    [id, Transform.heading[slot], ...(Hidden.from[slot] ?? [])].forEach(add);
    const { rootMotions = [], ...saved } = walker.save(Mover.body[slot]);
    addFields(saved);
    for (const { steps, ...progress } of rootMotions) [steps, progress].forEach(addFields);
    addFields(Tilt.rotation[slot]);
    if (isSteered(sim, slot)) addFields({ ...readMove(sim, slot, createMove()), ticks: Steered.clearTicks[slot] });
    if (Glide.ticks[slot] > 0) addFields({ ...Glide.to[slot], ticks: Glide.ticks[slot] });
    sim.space.colliders.byKey.get(id)?.solid.matrix.forEach(add);
    const controls = controlsOf(sim, slot);
    if (controls) add(controls.ack);
    for (const { move } of controls?.queue ?? []) addFields(move);
  }
  for (const value of numbersOfWalkers(sim.walkers)) add(value);
  for (const value of numbersOfVehicles(sim)) add(value);
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
