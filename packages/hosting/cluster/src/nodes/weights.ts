// How busy a node counts as. Every node works this out from the same rows, so they agree without asking one another.
import type { Usage } from './about.ts';

/** In shares of a tick. An empty world costs next to nothing now, and this stands for what it may come to cost. */
export const WORLD_WEIGHT = 0.02;
const PLAYER_WEIGHT = 0.0005;
const SOCKET_WEIGHT = 0.0003;
/** Differences of load below this are noise. */
const LOAD_STEP = 0.1;

export const weightOf = ({ load, players, instances, sockets }: Usage, lastingWorlds: number): number =>
  Math.floor(load / LOAD_STEP) * LOAD_STEP +
  players * PLAYER_WEIGHT +
  sockets * SOCKET_WEIGHT +
  (instances + lastingWorlds) * WORLD_WEIGHT;

/** The first of the lightest, which then weighs one world more. */
export function pickLightest<Id>(weights: Map<Id, number>): Id | undefined {
  const least = Math.min(...weights.values());
  const [id] = [...weights].find(([, weight]) => weight === least) ?? [];
  if (id !== undefined) weights.set(id, least + WORLD_WEIGHT);
  return id;
}
