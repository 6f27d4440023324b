export type { EntryOf, WorldEntry, WorldType } from '../entry.ts';
export { entrySchema, isPrivateEntry, PATH_KEYS, WORLD_TYPES } from './entries.ts';
export { openEntry } from './open.ts';
export type { OpenedDats, OpenedWorld, OpenOptions } from './opened.ts';
export { openRecords } from './records.ts';
