import {
  type AssetImage,
  BATCH_IMAGES_MAX,
  decodeAnswers,
  type ImageAnswer,
  imageKey,
  type ImageRequest,
  imagesPath,
} from '@portalspace/protocol';
import { createBatcher } from './batcher.ts';
import { download } from './download.ts';
import type { AssetLibrary } from './library.ts';
import { readShelvedImage } from './shelf.ts';

/**
 * Up to this size a round trip costs more than the bytes, so images share requests. A larger image has a URL of its
 * own, which the browser's cache knows again whatever else is in view.
 */
const BATCHED_SIZE_MAX = 128;

const batchers = new WeakMap<AssetLibrary, (request: ImageRequest) => Promise<ImageAnswer>>();

async function send(library: AssetLibrary, requests: ImageRequest[], priority?: 'low'): Promise<ImageAnswer[]> {
  return decodeAnswers(await download(library, imagesPath(requests), priority), requests.length);
}

async function fetchBatched(library: AssetLibrary, request: ImageRequest): Promise<ImageAnswer> {
  const ask =
    batchers.get(library) ??
    createBatcher<ImageRequest, ImageAnswer>({
      keyOf: imageKey,
      groupOf: ({ sizeMax }) => String(sizeMax),
      countMax: BATCH_IMAGES_MAX,
      send: (requests) => send(library, requests),
    });
  batchers.set(library, ask);
  const image = await ask(request);
  // Several callers may have asked for this one, and each may transfer its bytes away.
  return image && { ...image, bytes: image.bytes.slice() };
}

/**
 * Resolves with `undefined` for an image that is missing or damaged, and rejects if the server cannot be reached.
 * Small images asked for together, with the same `library` object, share a request.
 */
export async function fetchImage(library: AssetLibrary, request: ImageRequest): Promise<AssetImage | undefined> {
  if (library.isStatic) return readShelvedImage(library, request);
  if (request.sizeMax <= BATCHED_SIZE_MAX) return (await fetchBatched(library, request)) ?? undefined;
  // A browser opens few connections, and ground to stand on matters more than a sharper texture.
  const [image] = await send(library, [request], 'low');
  return image ?? undefined;
}
