import { type AssetLibrary, createHttpSource } from '@portalspace/client';
import { REGION_ID } from '@portalspace/dat';
import type { ImageUse, MeshSource } from '@portalspace/frame';
import { createRecords, type Region } from '@portalspace/dats';

/** A library as the worker reads it. */
export interface OpenLibrary extends MeshSource {
  address: AssetLibrary;
}

/** A vertex names its image in 16 bits. Retail dats have a tenth as many surfaces; any beyond are drawn untextured. */
const IMAGES_MAX = 0xffff;

const libraries = new Map<string, OpenLibrary>();
const numbers = new Map<string, number>();
/** Image `n` is entry `n − 1`. */
const images: { library: OpenLibrary; use: ImageUse }[] = [];

function numberImage(library: OpenLibrary, use: ImageUse): number {
  const key = library.address.url + JSON.stringify(use);
  if (!numbers.has(key) && images.length < IMAGES_MAX) numbers.set(key, images.push({ library, use }));
  return numbers.get(key) ?? 0;
}

export const imageNumbered = (image: number): { library: OpenLibrary; use: ImageUse } => images[image - 1];

export function openLibrary(address: AssetLibrary): OpenLibrary {
  const library: OpenLibrary = libraries.get(address.url) ?? {
    address,
    records: createRecords(createHttpSource(address), { onProblem: (message) => console.warn(message) }),
    numberImage: (use) => numberImage(library, use),
  };
  libraries.set(address.url, library);
  return library;
}

export async function regionOf({ records }: OpenLibrary): Promise<Region> {
  const region = await records.get('Region', REGION_ID);
  if (!region) throw new Error('The world has no region.');
  return region;
}
