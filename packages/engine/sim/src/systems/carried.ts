import { LOWER_SPHERE_HEIGHT, trackCell } from '@portalspace/mover';
import { cosDegrees, isIndoors, outdoorCellAt, type Position, sinDegrees } from '@portalspace/space';
import { Not, query, removeComponent } from 'bitecs';
import type { Simulation } from '../simulation.ts';
import { publishBody } from './movement.ts';
import { placeCollider, plantCollider } from './solids.ts';

/** A cell is that of the waist: the feet lie on the border of two. */
const raised = ({ x, y, z, cell }: Position): Position => ({ x, y, z: z + LOWER_SPHERE_HEIGHT, cell });

function glide(sim: Simulation, slot: number): void {
  const { Glide, Mover, Transform } = sim.components;
  const body = Mover.body[slot];
  const to = Glide.to[slot]!;
  const ticks = Glide.ticks[slot]--;
  let next: Position = to;
  if (ticks > 1) {
    const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => body[axis] + (to[axis] - body[axis]) / ticks);
    next = { x, y, z, cell: trackCell(sim.space, raised(body), { x, y, z: z + LOWER_SPHERE_HEIGHT }) };
  } else removeComponent(sim.ecs, slot, Glide);
  Object.assign(body, next);
  publishBody(sim, slot, Transform.heading[slot], 'idle');
  (ticks > 1 ? placeCollider : plantCollider)(sim, slot);
}

export function moveGliding(sim: Simulation): void {
  const { Glide, Removed } = sim.components;
  const slots = query(sim.ecs, [Glide, Not(Removed)]);
  for (let i = 0; i < slots.length; i++) glide(sim, slots[i]);
}

/** Puts an attached entity at its carrier, whose own carrier comes first. The plugin host refuses loops. */
export function followCarrier(sim: Simulation, slot: number): void {
  const { Identity, Mover, Transform } = sim.components;
  const attachment = Identity.appearance[slot].look?.attachment;
  const carrier = attachment && sim.slots.get(attachment.entityId);
  if (!attachment || carrier === undefined) return;
  followCarrier(sim, carrier);
  const heading = Transform.heading[carrier];
  const sine = sinDegrees(heading);
  const cosine = cosDegrees(heading);
  const body = Mover.body[slot];
  body.x = Transform.x[carrier] + attachment.x * cosine + attachment.y * sine;
  body.y = Transform.y[carrier] - attachment.x * sine + attachment.y * cosine;
  body.z = Transform.z[carrier] + attachment.z;
  body.cell = isIndoors(Transform.cell[carrier]) ? Transform.cell[carrier] : outdoorCellAt(body.x, body.y);
  publishBody(sim, slot, heading, 'idle');
  if (Transform.warpTick[carrier] <= Transform.warpTick[slot]) return;
  Transform.warps[slot]++;
  Transform.warpTick[slot] = Transform.warpTick[carrier];
}

export function moveAttached(sim: Simulation): void {
  const { Attached, Removed } = sim.components;
  const slots = query(sim.ecs, [Attached, Not(Removed)]);
  for (let i = 0; i < slots.length; i++) followCarrier(sim, slots[i]);
}
