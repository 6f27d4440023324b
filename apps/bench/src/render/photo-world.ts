import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseRecord, PixelFormat, recordTypeOf, REGION_ID, writeDat, writeRecord } from '@portalspace/dat';
import { isWaterType, landblockOfCell, ROAD_TYPE, terrainTypeOf, VERTICES_PER_SIDE } from '@portalspace/dats';
import { DAT_FILE_NAMES, WORLD_FILE_NAME } from '@portalspace/dats/node';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { clamp, columnOf, createRandom, mixBits, rowOf } from '@portalspace/space';

const PIXELS = 512;
const FIRST_IDS = { texture: 0x05001000, image: 0x06001000 };
const TYPES = Array.from({ length: ROAD_TYPE }, (_, type) => type);
const [WET_TYPES, DRY_TYPES] = [TYPES.filter(isWaterType), TYPES.filter((type) => !isWaterType(type))];

/** Noise with as much contrast at each scale as at any other, down to single pixels, as in a photograph of the ground. */
function grain(random: () => number, side: number): Float32Array {
  const values = Float32Array.from({ length: side * side }, () => 2 * random() - 1);
  if (side === 4) return values;
  const half = side / 2;
  const coarse = grain(random, half);
  const coarseAt = (x: number, y: number): number => coarse[((y >> 1) % half) * half + ((x >> 1) % half)];
  return values.map((value, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return value + (coarseAt(x, y) + coarseAt(x + 1, y) + coarseAt(x, y + 1) + coarseAt(x + 1, y + 1)) / 4;
  });
}

function paintPhoto(seed: number): Uint8Array {
  const random = createRandom(seed);
  const [light, tint] = [grain(random, PIXELS), grain(random, PIXELS)];
  const base = [0, 1, 2].map(() => 70 + 90 * random());
  return new Uint8Array(4 * PIXELS * PIXELS).map((_, i) => {
    const [pixel, channel] = [i >> 2, i & 3];
    return channel === 3 ? 255 : clamp(base[channel] + 24 * light[pixel] + 8 * (channel - 1) * tint[pixel], 0, 255);
  });
}

function addPhotos(portal: Map<number, Uint8Array>): void {
  const region = parseRecord('Region', portal.get(REGION_ID)!);
  const [model] = region.texMerge.terrainTextures;
  region.texMerge.terrainTextures = [...TYPES, ROAD_TYPE].map((terrainType) => {
    const [textureId, id] = [FIRST_IDS.texture + terrainType, FIRST_IDS.image + terrainType];
    const image = { width: PIXELS, height: PIXELS, format: PixelFormat.a8r8g8b8, data: paintPhoto(terrainType) };
    portal.set(id, writeRecord('RenderSurface', { id, category: 0, ...image }));
    portal.set(textureId, writeRecord('SurfaceTexture', { id: textureId, category: 0, kind: 2, images: [id] }));
    return { ...model, terrainType, textureId };
  });
  portal.set(REGION_ID, writeRecord('Region', region));
}

/** Each vertex gets a type at random, so that every dry one occurs in the town. Water stays water. */
function shuffleTypes(cell: Map<number, Uint8Array>): void {
  for (const [id, bytes] of cell) {
    if (recordTypeOf('cell', id) !== 'LandBlock') continue;
    const record = parseRecord('LandBlock', bytes);
    const landblock = landblockOfCell(id);
    record.terrain = record.terrain.map((word, vertex) => {
      const x = columnOf(landblock) * (VERTICES_PER_SIDE - 1) + Math.floor(vertex / VERTICES_PER_SIDE);
      const y = rowOf(landblock) * (VERTICES_PER_SIDE - 1) + (vertex % VERTICES_PER_SIDE);
      const types = isWaterType(terrainTypeOf(word)) ? WET_TYPES : DRY_TYPES;
      return word + 4 * (types[mixBits((x << 16) | y) % types.length] - terrainTypeOf(word));
    });
    cell.set(id, writeRecord('LandBlock', record));
  }
}

/** The bundled world with terrain as heavy as retail's: 33 uncompressed 512² textures that compress like photographs. */
export async function writePhotoWorld(folder: string): Promise<void> {
  const world = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  addPhotos(world.portal);
  shuffleTypes(world.cell);
  await mkdir(folder);
  for (const dat of ['portal', 'cell'] as const) {
    await writeFile(join(folder, DAT_FILE_NAMES[dat]), writeDat(dat, world[dat]));
  }
  await writeFile(join(folder, WORLD_FILE_NAME), JSON.stringify(world.description));
}
