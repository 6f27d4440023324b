export { openDatFile, type OpenDatFile } from './dat-file.ts';
export { DAT_FILE_NAMES, type DatFolder, openDatFolder } from './dat-folder.ts';
export { openWorld, type OpenWorld } from './open-world.ts';
export { readWorldFile, WORLD_FILE_NAME, type WorldFile } from './world-file.ts';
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
export { decodeImage, decodeTexture } from './images.ts';
