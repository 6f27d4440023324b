export { startPathfinder } from './pathfinder.ts';
