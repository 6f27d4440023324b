// Reads a library that a static host serves.
import {
  type AssetImage,
  decodeModelFile,
  IMAGE_SIZES,
  type ImageRequest,
  imageUseOf,
  SHELF_INDEX_PATH,
  type ShelfIndex,
  ShelfKey,
  type ShelfPack,
  shelfPackPath,
} from '@portalspace/protocol';
import { download } from './download.ts';
import type { AssetLibrary } from './library.ts';

/** Unpacked files, of all libraries together. Beyond these the one used longest ago is left to the browser's cache. */
const FILES_KEPT_MAX = 128;

const kept = new Map<string, Promise<unknown>>();

export async function downloadPacked(library: AssetLibrary, path: string): Promise<unknown> {
  const packed = new Blob([(await download(library, path)) as Uint8Array<ArrayBuffer>]);
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  return decodeModelFile(new Uint8Array(bytes));
}

function readFile<Contents>(library: AssetLibrary, path: string): Promise<Contents> {
  const url = library.url + path;
  const file = kept.get(url) ?? downloadPacked(library, path);
  kept.delete(url);
  kept.set(url, file);
  file.catch(() => kept.delete(url));
  if (kept.size > FILES_KEPT_MAX) kept.delete(kept.keys().next().value!);
  return file as Promise<Contents>;
}

/** Nothing if the shelf has no such key. Bytes are copied, so that the caller may transfer them. */
export async function readShelf<Value>(library: AssetLibrary, key: string): Promise<Value | undefined> {
  const { firstKeys } = await readFile<ShelfIndex>(library, SHELF_INDEX_PATH);
  const number = firstKeys.findLastIndex((first) => first <= key);
  const pack = number < 0 ? {} : await readFile<ShelfPack>(library, shelfPackPath(number));
  const value = pack[key];
  return (value instanceof Uint8Array ? value.slice() : value) as Value | undefined;
}

export async function readShelvedImage(library: AssetLibrary, request: ImageRequest): Promise<AssetImage | undefined> {
  const { images } = await readFile<ShelfIndex>(library, SHELF_INDEX_PATH);
  // A model that swaps a texture keeps the old one's palette and flags, and no record names that use.
  const uses = [request, { ...request, paletteId: 0 }, { textureId: request.textureId, opaque: true }];
  const stored = uses.map((use) => images[imageUseOf(use)]).find(Boolean);
  if (!stored) return undefined;
  const [number, largest] = stored;
  const size = IMAGE_SIZES.find((allowed) => allowed >= Math.min(request.sizeMax, largest))!;
  const image = await readShelf<AssetImage>(library, ShelfKey.image(number, size));
  return image && { ...image, bytes: image.bytes.slice() };
}
