export type { Connection } from './connections.ts';
export type { Journal } from './inbox.ts';
export { type LandblockSource, loadLandblockContents } from './landblocks.ts';
export { outranks, type Role, roleCan, ROLES } from './roles.ts';
export type { Identity } from './roster.ts';
export { Runtime, type RuntimeOptions } from './runtime.ts';
export { createMemoryStorage, type Save, type WorldStorage } from './saving/storage.ts';
export type { Link } from './seat.ts';
export { type Clock, startTickLoop } from './tick-loop.ts';
