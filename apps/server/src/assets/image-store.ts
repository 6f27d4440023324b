import { encodeWebp } from '@portalspace/images';
import { type ImageAnswer, imageKey, type ImageRequest } from '@portalspace/protocol';
import type { Pixels } from '@portalspace/space';
import { LRUCache } from 'lru-cache';

/** Encoded images, of all libraries together. Beyond it the one used longest ago is dropped. */
const CACHE_BYTES_MAX = 32 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 300;
/** The codec shares Node's four pool threads with file reads and compression, which must not wait behind it. */
const JOBS_MAX = 2;

/** A library's images. */
export interface ImageSource {
  revision: string;
  decode(request: ImageRequest): Promise<(Pixels & { indexed: boolean }) | undefined>;
}

export type ImageStore = (source: ImageSource, request: ImageRequest) => Promise<ImageAnswer>;

async function makeImage(source: ImageSource, request: ImageRequest): Promise<ImageAnswer> {
  const image = await source.decode(request);
  if (!image) return null;
  const encoded = await encodeWebp(image, request);
  return { ...encoded, fullWidth: image.width, fullHeight: image.height, indexed: image.indexed };
}

/** Makes each image once, however many ask for it, and a few at a time in order of asking. */
export function createImageStore(): ImageStore {
  const cache = new LRUCache<string, { answer: ImageAnswer }>({
    maxSize: CACHE_BYTES_MAX,
    sizeCalculation: ({ answer }) => ENTRY_OVERHEAD_BYTES + (answer?.bytes.length ?? 0),
  });
  const making = new Map<string, Promise<ImageAnswer>>();
  const waiting: (() => void)[] = [];
  let jobs = 0;

  async function make(key: string, source: ImageSource, request: ImageRequest): Promise<ImageAnswer> {
    if (jobs < JOBS_MAX) jobs++;
    else await new Promise<void>((start) => waiting.push(start));
    try {
      const answer = await makeImage(source, request);
      cache.set(key, { answer });
      return answer;
    } finally {
      making.delete(key);
      const startNext = waiting.shift();
      if (startNext) startNext();
      else jobs--;
    }
  }

  return async (source, request) => {
    const key = `${source.revision} ${imageKey(request)}`;
    const cached = cache.get(key);
    if (cached) return cached.answer;
    const image = making.get(key) ?? make(key, source, request);
    making.set(key, image);
    return image;
  };
}
