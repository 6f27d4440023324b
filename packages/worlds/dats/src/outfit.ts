import type { ClothingTable } from '@portalspace/dat';
import type { ModelChange } from '@portalspace/space';
import type { Records } from './records.ts';

/** These entries of the base palette are replaced by the same entries of another. */
export interface PaletteRange {
  paletteId: number;
  start: number;
  count: number;
}

/** Three lists to lay over a Setup. In each, later entries go over earlier ones. */
export interface Outfit {
  parts: { part: number; gfxObjId: number }[];
  textures: { part: number; oldId: number; newId: number }[];
  ranges: PaletteRange[];
}

/** The Palette for a shade from 0 to 1. Any other shade chooses none. */
export async function loadShade(records: Records, palSetId: number, shade: number): Promise<number | undefined> {
  const palettes = (await records.get('PalSet', palSetId))?.palettes ?? [];
  return shade >= 0 && shade <= 1 ? palettes[Math.floor((palettes.length - 0.000001) * shade)] : undefined;
}

async function loadDyes(
  records: Records,
  { templates }: ClothingTable,
  template: number,
  shade = 0,
): Promise<ModelChange[]> {
  const [first] = templates.values();
  const dyes = ((templates.get(template) ?? first)?.dyes ?? []).map(async ({ palSetId, ranges }) => {
    const paletteId = await loadShade(records, palSetId, shade);
    return paletteId ? ranges.map(({ start, count }): ModelChange => ['colors', paletteId, start, count]) : [];
  });
  return (await Promise.all(dyes)).flat();
}

/** A garment that is not cut for this body changes nothing. */
async function unfold(records: Records, setupId: number, change: ModelChange): Promise<ModelChange[]> {
  if (change[0] !== 'wear') return [change];
  const [, tableId, template, shade] = change;
  const table = await records.get('ClothingTable', tableId);
  const swaps = table?.bases.get(setupId);
  if (!table || !swaps) return [];
  return [
    ...swaps.flatMap(({ part, gfxObjId, textures }): ModelChange[] => [
      ['part', part, gfxObjId],
      ...textures.map(({ oldId, newId }): ModelChange => ['texture', part, oldId, newId]),
    ]),
    ...(template === undefined ? [] : await loadDyes(records, table, template, shade)),
  ];
}

export async function loadOutfit(records: Records, setupId: number, changes: readonly ModelChange[]): Promise<Outfit> {
  const outfit: Outfit = { parts: [], textures: [], ranges: [] };
  for (const change of (await Promise.all(changes.map((it) => unfold(records, setupId, it)))).flat()) {
    if (change[0] === 'part') outfit.parts.push({ part: change[1], gfxObjId: change[2] });
    if (change[0] === 'texture') outfit.textures.push({ part: change[1], oldId: change[2], newId: change[3] });
    if (change[0] === 'colors') outfit.ranges.push({ paletteId: change[1], start: change[2], count: change[3] });
  }
  return outfit;
}
