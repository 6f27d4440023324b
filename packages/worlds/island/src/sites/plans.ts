import { FARM_HAMLET, WOOD_HAMLET } from './hamlets.ts';
import { RUIN } from './ruin.ts';
import { TOWN } from './town.ts';

/** Most wanted first: an island with too few landblocks goes without the last. */
export const SITE_PLANS = [TOWN, RUIN, FARM_HAMLET, WOOD_HAMLET];
