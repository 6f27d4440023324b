// A library as plain files, for a host that cannot answer queries. protocol/assets.md describes it in words.
import { ASSET_FORMAT, type ImageRequest, imageKey, type RecordBatch } from './assets.ts';

/** The `html` element of an exported game has this, with the path of the game's manifest. */
export const SOLO_ATTRIBUTE = 'data-solo';

/** A shelf's values lie in packs, in the order of their keys. Each file is a gzipped model file. */
export interface ShelfIndex {
  /** The first key of each pack. */
  firstKeys: string[];
  /** By `imageUseOf`: which stored image it is, and the largest size that there is of it. */
  images: Record<string, [number: number, sizeMax: number]>;
}

export type ShelfPack = Record<string, unknown>;

/** Both are relative to a library's URL. Their ending keeps hosts from taking the compression for their own. */
export const SHELF_INDEX_PATH = `${ASSET_FORMAT}/index.bin`;
export const shelfPackPath = (pack: number): string => `${ASSET_FORMAT}/${pack}.bin`;

const padded = (number: number): string => number.toString(16).padStart(8, '0');

/** What is wanted together sorts together. A pack holds keys that are alike up to their last slash. */
export const ShelfKey = {
  record: (dat: RecordBatch['dat'], id: number): string => `${dat}/${padded(id)}`,
  file: (name: string): string => `file/${name}`,
  image: (number: number, sizeMax: number): string => `image/${sizeMax}/${padded(number)}`,
  model: (file: string): string => `model/${file}/`,
};

/** The same for every size and quality of one image. */
export const imageUseOf = (request: Omit<ImageRequest, 'sizeMax'>): string =>
  imageKey({ ...request, sizeMax: 0, lossless: false });
