// Whoever stands on a solid entity goes where it goes, in the same instant.
import { carryBody, fadeRide, GAITS, type MoveInput } from '@portalspace/mover';
import { clamp, turnBetween } from '@portalspace/space';
import { HEADING_FRAMES } from '../decks.ts';
import type { Simulation } from '../simulation.ts';
import { publishBody } from './movement.ts';

/** The slot of one who is still on that deck. Any other is struck off. */
function slotOfRider(sim: Simulation, deck: number, riders: Set<number>, id: number): number | undefined {
  const slot = sim.slots.get(id);
  if (slot !== undefined && sim.components.Mover.body[slot].deck === deck) return slot;
  riders.delete(id);
  return undefined;
}

/** Call when a collider has moved. `onCarried` is given each rider's slot. */
export function carryRiders(sim: Simulation, deck: number, onCarried: (sim: Simulation, slot: number) => void): void {
  const { Mover, Transform, Steered } = sim.components;
  const riders = sim.decks.riders.get(deck);
  if (!riders) return;
  // Two solid riders may each have stood on the other.
  sim.decks.riders.delete(deck);
  for (const id of riders) {
    const slot = slotOfRider(sim, deck, riders, id);
    if (slot === undefined) continue;
    const degrees = carryBody(Mover.body[slot], sim.space, sim.space.colliders.byKey.get(id));
    publishBody(sim, slot, Transform.heading[slot] + degrees, GAITS[Transform.gait[slot]]);
    if (degrees !== 0) Steered.heading[slot] = Transform.heading[slot];
    onCarried(sim, slot);
  }
  sim.decks.riders.set(deck, riders);
}

export function fadeRides(sim: Simulation): void {
  for (const [deck, riders] of sim.decks.riders) {
    for (const id of riders) {
      const slot = slotOfRider(sim, deck, riders, id);
      if (slot !== undefined) fadeRide(sim.components.Mover.body[slot]);
    }
    if (riders.size === 0) sim.decks.riders.delete(deck);
  }
}

/** Call once a tick's snapshots have been sent. */
export function recordHeadings({ decks: { headings }, tick, slotsUsed, components }: Simulation): void {
  const frame = tick % HEADING_FRAMES;
  if (headings[frame].length < slotsUsed) headings[frame] = new Float32Array(2 * slotsUsed);
  headings[frame].set(components.Transform.heading.subarray(0, slotsUsed));
}

/** A player aims by the deck as they saw it. This turns their move by as much as the deck has turned since. */
export function aimOnDeck(sim: Simulation, slot: number, move: MoveInput, viewTick: number): MoveInput {
  const { Mover, Identity, Transform } = sim.components;
  const { deck } = Mover.body[slot];
  const deckSlot = sim.slots.get(deck);
  if (deckSlot === undefined || !sim.space.colliders.byKey.get(deck)?.isLevel) return move;
  const oldest = Math.max(sim.tick - HEADING_FRAMES + 1, Identity.bornTick[deckSlot] + 1);
  if (oldest >= sim.tick) return move;
  const tick = clamp(viewTick, oldest, sim.tick - 1);
  const [before, after] = [Math.floor(tick), Math.ceil(tick)].map(
    (whole) => sim.decks.headings[whole % HEADING_FRAMES][deckSlot],
  );
  const seen = before + turnBetween(before, after) * (tick % 1);
  return { ...move, heading: move.heading + turnBetween(seen, Math.fround(Transform.heading[deckSlot])) };
}
