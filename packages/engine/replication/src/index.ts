export { SIGHT_METERS } from './interest.ts';
export { Replicator, type Viewer } from './replicator.ts';
