// Dats, and the bundled models, on a shelf.
import { type DatKind, isIndexed, recordTypeOf, SurfaceType } from '@portalspace/dat';
import type { DatFolder } from '@portalspace/dats/node';
import { ShelfKey } from '@portalspace/protocol';
import { imagesOfLibrary, readEdited, type ServedRecords } from '../assets/routes.ts';
import type { ImageUse, Shelf } from './shelf.ts';

type RecordAddress = [dat: DatKind, id: number];

export async function* recordsIn({ files }: DatFolder): AsyncGenerator<RecordAddress> {
  const ignoreDamage = (): void => {};
  for (const [name, file] of Object.entries(files))
    for await (const { id } of file?.entries(undefined, undefined, ignoreDamage) ?? [])
      yield [name === 'cell' ? 'cell' : 'portal', id];
}

/** How a client may ask for the image that a record names. Terrain asks for a texture as it is. */
async function usesOf({ records }: ServedRecords, [dat, id]: RecordAddress): Promise<ImageUse[]> {
  const type = recordTypeOf(dat, id);
  if (type === 'SurfaceTexture') return [{ textureId: id, opaque: true }];
  const { textureId, paletteId, type: flags = 0 } = (type === 'Surface' && (await records.get(type, id))) || {};
  if (textureId === undefined) return [];
  const clipMap = (flags & SurfaceType.clipMap) !== 0;
  return [{ textureId, paletteId, clipMap, opaque: !clipMap && (flags & SurfaceType.alpha) === 0 }];
}

/** A client reads stored pixels only to dye them, which takes an image with a palette. */
async function isRead({ records }: ServedRecords, [dat, id]: RecordAddress): Promise<boolean> {
  if (recordTypeOf(dat, id) !== 'RenderSurface') return true;
  const found = await records.find('RenderSurface', id);
  return found.ok && isIndexed(found.value.format);
}

export async function shelveRecords(
  shelf: Shelf,
  dats: ServedRecords,
  addresses: AsyncIterable<RecordAddress> | Iterable<RecordAddress>,
): Promise<void> {
  const images = imagesOfLibrary({ revision: '', dats });
  for await (const address of addresses) {
    const record = (await isRead(dats, address)) ? await readEdited(dats, ...address) : null;
    if (record !== null) shelf.put(ShelfKey.record(...address), record);
    for (const use of await usesOf(dats, address)) await shelf.putImage(images, use);
  }
}
