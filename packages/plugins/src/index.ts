import type { Plugin } from 'portalspace';
import doors from './doors/index.ts';
import portals from './portals/index.ts';
import props from './props/index.ts';
import smoke from './smoke/index.ts';
import spawners from './spawners/index.ts';
import switches from './switches/index.ts';
import travel from './travel/index.ts';

export { Doors } from './doors/api.ts';
export { PortalEntered } from './portals/api.ts';
export { ChannelChanged, Channels } from './switches/api.ts';

/** The game's rules, which serve on any dats and add nothing to a world until something uses them. */
export const rulePlugins: Plugin[] = [props, switches, doors, portals, spawners];

/** What a server runs unless it is started with `--bare`. */
export const builtInPlugins: Plugin[] = [smoke, travel, ...rulePlugins];
