export type { LandDescription, Relief } from './relief.ts';
export type { LandAssets } from './edits.ts';
export { openRemoteLand } from './remote.ts';
export { createLandSource } from './source.ts';
