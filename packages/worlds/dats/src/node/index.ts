export { type OpenDatFile, openDatFile } from './dat-file.ts';
export { DAT_FILE_NAMES, type DatFolder, openDatFolder } from './dat-folder.ts';
export { decodeImage, decodeTexture } from './images.ts';
export { createDatMapLooks } from './map-looks.ts';
export { openWorld, type OpenWorld } from './open-world.ts';
export { findDefaultSpawn } from './spawn.ts';
export {
  BODY_COLORS,
  dressAvatars,
  HEAD_PART,
  HUMAN_PALETTE,
  openWardrobe,
  type Person,
  type Wardrobe,
} from './wardrobe.ts';
export { readWorldFile, WORLD_FILE_NAME, type WorldFile } from './world-file.ts';
