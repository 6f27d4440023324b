import type { Plugin } from 'portalspace';
import smoke from './smoke/index.ts';

/** What a server runs unless it is started with `--bare`. */
export const builtInPlugins: Plugin[] = [smoke];
