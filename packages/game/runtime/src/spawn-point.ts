import type { Logger } from '@portalspace/common';
import { type CollisionSpace, isBottomless, terrainAt } from '@portalspace/mover';
import { isIndoors, type Place, type Position } from '@portalspace/space';

/** A body that is put further than this from the place that was asked for did not fit there. */
const ASIDE_METERS = 0.75;
const LIFTED_METERS = 0.75;

const textOf = ({ x, y, z }: Place): string =>
  [x, y, z].flatMap((meters) => (meters === undefined ? [] : Number(meters.toFixed(1)))).join(',');

/** `settled` is where a body that is put at `asked` ends up. Nothing if it would fall for ever from there. */
export function checkSpawn(
  space: CollisionSpace,
  asked: Place,
  settled: Position | undefined,
  { log, id = 'the world' }: { log: Logger; id?: string },
): Position | undefined {
  if (!settled) return undefined;
  const { x, y, z, cell } = settled;
  if (!isIndoors(cell) && isBottomless(space, x, y) && !terrainAt(space, x, y)) return undefined;
  const isAside = Math.max(Math.abs(x - asked.x), Math.abs(y - asked.y)) > ASIDE_METERS;
  const isLifted = isBottomless(space, x, y) && z - (asked.z ?? z) > LIFTED_METERS;
  if (isAside || isLifted)
    log.warn(
      {},
      `The spawn point of ${id}, ${textOf(asked)}, is in a wall or has no room for a player, so players start at ${textOf(settled)}. Move it, as with spawn: "${textOf(settled)}".`,
    );
  return settled;
}
