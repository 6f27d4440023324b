export type { WorldEntry, WorldType } from '../entry.ts';
export { entrySchema, pathSchema, WORLD_TYPES } from './entries.ts';
export { type OpenedDats, type OpenedWorld, openEntry, type OpenOptions, openRecords } from './open.ts';
