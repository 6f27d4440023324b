import { distance, type Random } from 'portalspace';
import { pointOn, type Spot, spotBetween } from './line.ts';
import type { Path, Walker } from './town.ts';

/** People keep to the right, so that they can pass. */
const ASIDE_METERS = 0.35;

export function spotOfWalker({ path: { line }, meters }: Walker): Spot {
  const [from, to] = [pointOn(line, meters - 0.1), pointOn(line, meters + 0.1)];
  const [spot, share] = [spotBetween(from, to), ASIDE_METERS / distance(from, to)];
  return { ...spot, x: spot.x + share * (to.y - from.y), y: spot.y - share * (to.x - from.x) };
}

/** Moves someone on. At a crossing they let the cars pass that are too near to stop, and the others wait for them. */
export function walk(walker: Walker, seconds: number, random: Random): void {
  const { line, crossing, onward } = walker.path;
  walker.isWaiting &&= crossing!.turns.some(({ claims }) => claims > 0);
  if (walker.isWaiting) return;
  walker.meters += walker.speed * seconds;
  if (walker.meters < line.length) return;

  const isBack = (path: Path): boolean => path.line.points.at(-1) === line.points[0];
  const path = random.pick(onward.length > 1 ? onward.filter((next) => !isBack(next)) : onward);
  if (crossing) crossing.people--;
  if (path.crossing) path.crossing.people++;
  Object.assign(walker, { path, meters: 0, isWaiting: path.crossing !== undefined });
}
