export type { Connection } from './connections.ts';
export type { Journal } from './inbox.ts';
export { type LandblockSource, loadLandblockContents } from './landblocks.ts';
export type { Identity } from './roster.ts';
export { Runtime, type RuntimeOptions } from './runtime.ts';
export type { Link } from './seat.ts';
export { type Clock, startTickLoop } from './tick-loop.ts';
