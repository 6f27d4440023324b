export type { Marker } from './compiled.ts';
export { filesOfLevel, type LevelFiles } from './files.ts';
export { type Level, openLevel } from './level.ts';
