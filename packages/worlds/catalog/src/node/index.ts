export { entrySchema, pathSchema, WORLD_TYPES, type WorldEntry, type WorldType } from './entries.ts';
export { type OpenedDats, type OpenedWorld, openEntry, type OpenOptions, openRecords } from './open.ts';
