// An import places things on the ground as it first was. Baked dats have lost those heights, so a file beside them has them.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '@portalspace/common';
import type { ChunkKey } from '@portalspace/space';
import type { GroundEdit } from '@portalspace/dats';
import { z } from 'zod';

export const UNBAKED_FILE_NAME = 'unbaked-heights.json';

/** The edits that would give each landblock its first heights back. */
export type UnbakedHeights = ReadonlyMap<ChunkKey, readonly GroundEdit[]>;

const byte = z.int().min(0).max(255);
/** Each landblock, with pairs of a vertex and an index into the height table. */
const schema = z.array(z.tuple([z.int(), z.array(z.tuple([byte, byte]))]));

export const formatUnbakedHeights = (heights: UnbakedHeights): string =>
  `${JSON.stringify([...heights].map(([id, edits]) => [id, edits.map(({ vertex, height }) => [vertex, height])]))}\n`;

/** Only a folder of baked dats has them. */
export async function readUnbakedHeights(folder: string): Promise<UnbakedHeights | undefined> {
  const path = join(folder, UNBAKED_FILE_NAME);
  if (!existsSync(path)) return undefined;
  const text = await readFile(path, 'utf8');
  try {
    const landblocks = schema.parse(JSON.parse(text));
    return new Map(landblocks.map(([id, pairs]) => [id, pairs.map(([vertex, height]) => ({ vertex, height }))]));
  } catch {
    throw new Refusal(`${path} is not as "portalspace world bake" wrote it. Copy it again, or bake again.`);
  }
}
