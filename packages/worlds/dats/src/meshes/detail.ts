import type { GfxObj } from '@portalspace/dat';
import type { Records } from '../records.ts';

/** One of a part's meshes. */
export interface PartLevel {
  /** It serves until the viewer is this far away. */
  untilMeters: number;
  /** None draws nothing. */
  gfxObj: GfxObj | undefined;
  /** See `turnsToCamera`. */
  mode: number;
}

/** Retail takes this off the distance before it chooses a level. */
const FULL_DETAIL_METERS = 50;

/** Nearest first, and the last serves at any distance. The first need not be the GfxObj itself. */
export async function loadPartLevels(records: Records, gfxObj: GfxObj | undefined): Promise<PartLevel[]> {
  const table = gfxObj?.degradeId ? await records.get('GfxObjDegradeInfo', gfxObj.degradeId) : undefined;
  if (!table?.levels.length) return [{ untilMeters: Infinity, gfxObj, mode: 1 }];
  // A level whose ideal distance is 0 is never chosen. That is how editor markers stay hidden.
  const chosen = table.levels.filter(({ idealDist }, i) => idealDist > 0 || i === table.levels.length - 1);
  return Promise.all(
    chosen.map(async ({ gfxObjId, idealDist, mode }, i) => ({
      untilMeters: i === chosen.length - 1 ? Infinity : FULL_DETAIL_METERS + idealDist,
      gfxObj: gfxObjId ? ((await records.get('GfxObj', gfxObjId)) ?? gfxObj) : undefined,
      mode,
    })),
  );
}

/** A level costs a draw call, so a model whose parts change at more distances than this changes some together. */
const LEVELS_MAX = 4;

/** The distances at which a whole model changes, and the level that each part has up to there. */
export function combineLevels(parts: PartLevel[][]): { untilMeters: number; parts: PartLevel[] }[] {
  const all = [...new Set([Infinity, ...parts.flat().map(({ untilMeters }) => untilMeters)])].toSorted((a, b) => a - b);
  const count = Math.min(LEVELS_MAX, all.length);
  // The nearest and the farthest levels are always kept.
  const kept = Array.from({ length: count }, (_, i) =>
    i === count - 1 ? all.length - 1 : Math.floor((i * all.length) / count),
  );
  return kept.map((index, i) => ({
    untilMeters: i + 1 < count ? all[kept[i + 1] - 1] : Infinity,
    parts: parts.map((levels) => levels.find(({ untilMeters }) => untilMeters >= all[index]) ?? levels[0]),
  }));
}
