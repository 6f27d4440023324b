import type { Place, PluginContext, Where } from 'portalspace';
import type { Combat } from '../combat/api.ts';
import type { Metronome } from '../common/metronome.ts';
import type { Nearby } from '../common/nearby.ts';
import type { Doors } from '../doors/api.ts';

/** What every mind draws on. */
export interface Surroundings {
  ctx: PluginContext;
  everyTurn: Metronome;
  nearby: Nearby;
  combat: Combat | undefined;
  doors: Doors | undefined;
}

export function placeOf({ world }: PluginContext, where: Where): Place {
  const place = typeof where === 'string' ? world.parsePlace(where) : where;
  if (place) return place;
  throw new TypeError(`${JSON.stringify(where)} is not a place.`);
}
