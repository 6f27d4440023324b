import type { Body } from '@portalspace/mover';
import type { PlayerInput } from '../commands.ts';
import type { Controls } from '../components.ts';
import { playerSlots } from '../entities.ts';
import type { Simulation } from '../simulation.ts';
import { isIdle, moveEntity } from './movement.ts';
import { aimOnDeck } from './riders.ts';

/** Half a second. Beyond it the oldest input is dropped, and the player's client is corrected. */
export const INPUT_BACKLOG_MAX = 15;
/** While a player stands still, a backlog is cut down to this, which is enough to ride out ordinary jitter. */
export const INPUT_BACKLOG_AT_REST = 2;
/** A player waits this long for a late input. After that the body moves by itself, so nobody hangs in the air. */
export const INPUT_WAIT_TICKS = 15;

const isStill = ({ grounded, swimming, vx, vy, vz, rootMotions }: Body): boolean =>
  (grounded || swimming) && vx === 0 && vy === 0 && vz === 0 && !rootMotions;

export function queueInput(controls: Controls, input: PlayerInput): void {
  controls.queue.push(input);
  if (controls.queue.length <= INPUT_BACKLOG_MAX) return;
  controls.queue.shift();
  controls.overrides++;
}

/** Takes the oldest input, if there is one, and acknowledges it. */
export function nextInput(controls: Controls): PlayerInput | undefined {
  const input = controls.queue.shift();
  if (!input) return undefined;
  controls.ack = input.sequence;
  controls.viewTick = input.viewTick;
  controls.ticksWithoutInput = 0;
  return input;
}

function movePlayer(sim: Simulation, slot: number, controls: Controls): void {
  if (sim.riders.has(sim.components.Identity.id[slot])) return;
  const { queue } = controls;
  const body = sim.components.Mover.body[slot];
  // These would change nothing, so skipping them shortens the delay and still agrees with the prediction.
  while (queue.length > INPUT_BACKLOG_AT_REST && isStill(body) && isIdle(queue[0].move)) queue.shift();

  const input = nextInput(controls);
  if (input) {
    const { deck } = body;
    moveEntity(sim, slot, deck === 0 ? input.move : aimOnDeck(sim, slot, input.move, input.viewTick));
    // A client sees a moving deck late, so it cannot tell just where its player gets on or off.
    if (body.deck !== deck) controls.overrides++;
  } else if (++controls.ticksWithoutInput > INPUT_WAIT_TICKS) {
    const { x, y, z } = body;
    moveEntity(sim, slot, {
      forward: 0,
      strafe: 0,
      heading: sim.components.Transform.heading[slot],
      run: false,
      jump: false,
    });
    if (body.x !== x || body.y !== y || body.z !== z) controls.overrides++;
  }
}

/** A player moves by at most one input a tick, however many arrive, so sending faster or in bursts gains nothing. */
export function movePlayers(sim: Simulation): void {
  const slots = playerSlots(sim);
  for (let i = 0; i < slots.length; i++) movePlayer(sim, slots[i], sim.components.Player.controls[slots[i]]!);
}
