import type { Place, PluginContext, Where } from 'portalspace';
import type { Combat } from '../combat/api.ts';
import type { Nearby } from '../common/nearby.ts';
import type { StaggeredTimer } from '../common/staggered-timer.ts';
import type { Doors } from '../doors/api.ts';
import type { Faults } from './faults.ts';

/** What every behaviour may use. */
export interface BehaviourServices {
  ctx: PluginContext;
  everyTurn: StaggeredTimer;
  nearby: Nearby;
  combat: Combat | undefined;
  doors: Doors | undefined;
  faults: Faults;
}

export function placeOf({ world }: PluginContext, where: Where): Place {
  const place = typeof where === 'string' ? world.parsePlace(where) : where;
  if (place) return place;
  throw new TypeError(`${JSON.stringify(where)} is not a place.`);
}
