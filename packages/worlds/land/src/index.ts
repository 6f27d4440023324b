export type { LandDescription, Relief } from './relief.ts';
export { type LandAssets, openRemoteLand } from './remote.ts';
export { createLandSource } from './source.ts';
