export type { Pathfinder, PathQuery, Surveyor } from './pathfinder.ts';
