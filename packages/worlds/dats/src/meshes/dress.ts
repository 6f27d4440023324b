// Lays an outfit over a model: other parts, other textures, and other colours.
import { type GfxObj, isIndexed, PixelFormat, type RenderSurface } from '@portalspace/dat';
import { changedId, type ModelChange } from '@portalspace/space';
import type { Model } from '../model.ts';
import { loadOutfit, type Outfit, type PaletteRange } from '../outfit.ts';
import type { Records } from '../records.ts';
import { loadPartLevels } from './detail.ts';
import type { ImageUse, MeshSource } from './materials.ts';

export interface DressedModel {
  model: Model;
  /** Each part is painted from a source of its own, which knows its textures and colours. */
  sources: MeshSource[];
}

type Repaint = Pick<ImageUse, 'textureId' | 'dye'>;

/** The smallest that is installed, which is all that is needed to tell a texture's palette and colours. */
async function loadSmallestImage(records: Records, textureId: number): Promise<RenderSurface | undefined> {
  const texture = await records.find('SurfaceTexture', textureId);
  for (const id of texture.ok ? texture.value.images.toReversed() : []) {
    const image = await records.find('RenderSurface', id);
    if (image.ok) return image.value;
  }
  return undefined;
}

async function loadTextureIds(records: Records, gfxObj: GfxObj | undefined): Promise<number[]> {
  const surfaces = await Promise.all((gfxObj?.surfaces ?? []).map((id) => records.get('Surface', id)));
  return surfaces.flatMap((surface) => surface?.textureId ?? []);
}

/** Those that colour some pixel of the image. Leaving out the others lets two figures share a face or a boot. */
function rangesShownIn({ format, data }: RenderSurface, ranges: PaletteRange[]): PaletteRange[] {
  const indices = new Set<number>();
  if (format === PixelFormat.p8) for (const index of data) indices.add(index);
  else for (let at = 0; at < data.length; at += 2) indices.add(data[at] | (data[at + 1] << 8));
  const shown = new Set(
    Array.from(indices, (index) => ranges.findLast(({ start, count }) => index >= start && index < start + count)),
  );
  return ranges.filter((range) => shown.has(range));
}

/** By the texture that the part's surfaces name. */
async function loadRepaints(
  records: Records,
  gfxObj: GfxObj | undefined,
  { textures, ranges }: Outfit,
  baseId: number,
): Promise<Map<number, Repaint>> {
  const levels = await loadPartLevels(records, gfxObj);
  const idsByLevel = await Promise.all(levels.map((level) => loadTextureIds(records, level.gfxObj)));
  const nearest = ranges.length > 0 ? idsByLevel[0] : [];
  const images = await Promise.all(nearest.map((id) => loadSmallestImage(records, id)));
  // Recolouring a part that is painted for another palette would ruin it.
  const isDyed = images.find((image) => image && isIndexed(image.format))?.paletteId === baseId;
  const repaints = [...new Set(idsByLevel.flat())].map(async (oldId): Promise<[number, Repaint]> => {
    const textureId = textures.findLast((swap) => swap.oldId === oldId)?.newId ?? oldId;
    const image = isDyed ? await loadSmallestImage(records, textureId) : undefined;
    if (!image || !isIndexed(image.format)) return [oldId, { textureId }];
    return [oldId, { textureId, dye: { baseId, ranges: rangesShownIn(image, ranges) } }];
  });
  return new Map(await Promise.all(repaints));
}

async function keepPresent<Item>(items: Item[], load: (item: Item) => Promise<unknown>): Promise<Item[]> {
  const found = await Promise.all(items.map(load));
  return items.filter((_, i) => found[i]);
}

/** A change that names something missing is reported and skipped. */
export async function dressModel(source: MeshSource, bare: Model, changes: ModelChange[] = []): Promise<DressedModel> {
  const { records } = source;
  if (changes.length === 0) return { model: bare, sources: bare.parts.map(() => source) };
  const outfit = await loadOutfit(records, bare.id, changes);
  const [swaps, textures, ranges] = await Promise.all([
    keepPresent(outfit.parts, ({ gfxObjId }) => records.get('GfxObj', gfxObjId)),
    keepPresent(outfit.textures, ({ newId }) => records.get('SurfaceTexture', newId)),
    keepPresent(outfit.ranges, ({ paletteId }) => records.get('Palette', paletteId)),
  ]);
  const dressed = bare.parts.map(async (part, index) => {
    const swap = swaps.findLast((it) => it.part === index);
    const gfxObj = swap ? await records.get('GfxObj', swap.gfxObjId) : part.gfxObj;
    const own = { parts: [], textures: textures.filter((it) => it.part === index), ranges };
    const repaints = await loadRepaints(records, gfxObj, own, changedId('palette', changes));
    const numberImage = (use: ImageUse): number => source.numberImage({ ...use, ...repaints.get(use.textureId) });
    return { part: { ...part, gfxObj }, source: { records, numberImage } };
  });
  const parts = await Promise.all(dressed);
  return { model: { ...bare, parts: parts.map(({ part }) => part) }, sources: parts.map((it) => it.source) };
}
