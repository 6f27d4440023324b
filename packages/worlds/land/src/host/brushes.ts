// What builders' brushes need to know of land.
import { type ChunkKey, type Pixels, times, type Vec3, type WorldSource } from '@portalspace/space';
import { LAND_COLORS } from '@portalspace/space/scene';
import { LRUCache } from 'lru-cache';
import { Cover } from '../cover.ts';
import { paint, type Pattern } from '../scene/painting.ts';
import { grains, meadow, rock } from '../scene/patterns.ts';
import { Growth, LIFTS, UNEDITED, type VertexGround } from '../shaping.ts';

export interface LandBrushes {
  heightTable: readonly number[];
  types: { type: number; name: string; textureId: number; bare: number; mixes: number[] }[];
  hasType(type: number): boolean;
  originalAt(chunk: ChunkKey, vertex: number): Promise<VertexGround | undefined>;
  baseAt(chunk: ChunkKey, vertex: number): Promise<number | undefined>;
  carriesLoad(): Promise<boolean>;
}

/** A swatch's number among the world's images is this plus its `Cover`. The painted image's tiles come before. */
const FIRST_SWATCH = 0x100;
const SWATCH_PIXELS = 64;
/** A brush reaches into a few chunks, and asks about each of their vertices. */
const CHUNKS_KEPT = 64;

const grained =
  (color: Vec3, channel: number): Pattern =>
  (u, v) =>
    times(color, 2 * grains(u, v)[channel]);

const SWATCHES: Record<number, Pattern> = {
  [Cover.natural]: (u, v) => (u > v ? rock : meadow)(u, v),
  [Cover.grass]: meadow,
  [Cover.rock]: rock,
  [Cover.sand]: grained(LAND_COLORS.sand, 0),
  [Cover.snow]: grained(LAND_COLORS.snow, 1),
  [Cover.earth]: grained(LAND_COLORS.earth, 2),
};

export function swatchOf(textureId: number): Pixels | undefined {
  const pattern: Pattern | undefined = SWATCHES[textureId - FIRST_SWATCH];
  return pattern && paint(pattern, SWATCH_PIXELS);
}

/** What can be painted and sown. */
export const BRUSH_TYPES: Pick<LandBrushes, 'types' | 'hasType'> = {
  types: Object.entries(Cover).map(([name, type]) => ({
    type,
    name,
    textureId: FIRST_SWATCH + type,
    bare: Growth.none,
    mixes: [Growth.natural, Growth.woods, Growth.pines, Growth.boulders],
  })),
  hasType: (type) => type in SWATCHES,
};

export function createBrushes(source: WorldSource): LandBrushes {
  const heights = new LRUCache<ChunkKey, Promise<Float32Array | undefined>>({
    max: CHUNKS_KEPT,
    memoMethod: async (chunk) => (await source.loadGround(chunk))?.heights,
  });
  async function baseAt(chunk: ChunkKey, vertex: number): Promise<number | undefined> {
    const found = await heights.memo(chunk);
    // The level ground of a flat world has only its corners.
    return found && (found[vertex] ?? 0);
  }
  return {
    ...BRUSH_TYPES,
    heightTable: LIFTS,
    originalAt: async (chunk, vertex) => ((await baseAt(chunk, vertex)) === undefined ? undefined : UNEDITED),
    baseAt,
    carriesLoad: () => Promise.resolve(false),
  };
}
