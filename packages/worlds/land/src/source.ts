import {
  CELL_METERS,
  CELLS_PER_SIDE,
  type ChunkKey,
  clamp,
  DEFAULT_CALENDAR,
  emptyChunk,
  type GroundGrid,
  type GroundPatch,
  METRE_NOTATION,
  type WorldSource,
} from '@portalspace/space';
import { Cover, coverOf, sharesAt, SurfaceBits, woodsAt } from './cover.ts';
import { diagonalOn, extentOf, fillGrid, heightOn, normalOf, refine, type Surface } from './grid.ts';
import { boundsOf, type LandDescription, LEVEL_RELIEF, type Relief } from './relief.ts';
import { SCENERY_MODELS } from './scenery/models.ts';
import { plantScenery } from './scenery/planting.ts';
import { Growth, Shaping } from './shaping.ts';

/** Wider squares could not follow a brush's strokes, so in a chunk that has been lifted they are cut. */
const SHAPED_SQUARE_METERS = 2;
/** The map shows the slope over this distance. */
const MAP_SLOPE_METERS = 4;

function surfaceAt(
  description: LandDescription,
  shaping: Shaping,
  x: number,
  y: number,
  z: number,
  up: number,
): number {
  const { type, road, scenery } = shaping.vertexAt(x, y);
  const cover = type || coverOf(sharesAt(description, x, y, z, up));
  const isWooded =
    scenery === Growth.natural
      ? cover === Cover.grass && Boolean(description.scenery) && woodsAt(x, y) > 0
      : scenery === Growth.woods || scenery === Growth.pines;
  return cover | (road ? SurfaceBits.road : 0) | (isWooded ? SurfaceBits.wooded : 0);
}

/** A chunk's ground, from its grid and its edits. */
export function patchOf(
  description: LandDescription,
  chunk: ChunkKey,
  grid: GroundGrid,
  shaping: Shaping,
): GroundPatch {
  const isLifted = shaping.pads.length > 0 || shaping.lifts.heights.some((meters) => meters !== 0);
  const extent = extentOf(grid);
  const surface: Surface = (x, y) => shaping.heightAt(x, y, heightOn(grid, x, y));
  const side = description.relief || !shaping.isEmpty ? CELLS_PER_SIDE : 1;
  const count = (side + 1) * (side + 1);
  const [heights, surfaces] = [new Float32Array(count), new Uint16Array(count)];
  for (let at = 0; at < count; at++) {
    const x = clamp(shaping.lifts.west + CELL_METERS * Math.floor(at / (side + 1)), extent.minX, extent.maxX);
    const y = clamp(shaping.lifts.south + CELL_METERS * (at % (side + 1)), extent.minY, extent.maxY);
    heights[at] = surface(x, y);
    surfaces[at] = surfaceAt(
      description,
      shaping,
      x,
      y,
      heights[at],
      normalOf(surface, x, y, MAP_SLOPE_METERS, extent)[2],
    );
  }
  const [water, diagonals] = [new Uint8Array(count), new Uint8Array(side * side)];
  const patch = { chunk, side, heights, surfaces, water, diagonals, allWater: false };
  if (!description.relief && shaping.pads.length === 0) return patch;
  if (!isLifted) return { ...patch, exact: grid };
  return {
    ...patch,
    exact: fillGrid(refine(grid, chunk, SHAPED_SQUARE_METERS), surface, (x, y) => diagonalOn(grid, x, y)),
  };
}

/** Beyond its edge there is open air, through which bodies fall. */
export function createLandSource(description: LandDescription, relief: Relief = LEVEL_RELIEF): WorldSource {
  async function loadGround(chunk: ChunkKey, shaping: Shaping): Promise<GroundPatch | undefined> {
    const grid = await relief.loadGrid(chunk, 1);
    return grid && patchOf(description, chunk, grid, shaping);
  }
  return {
    description,
    name: '',
    bounds: boundsOf(description),
    calendar: DEFAULT_CALENDAR,
    notation: METRE_NOTATION,
    models: SCENERY_MODELS,
    async loadChunk(key, { groundEdits } = {}) {
      const shaping = new Shaping(key, groundEdits);
      const [ground, scenery] = await Promise.all([
        loadGround(key, shaping),
        plantScenery(description, relief, key, shaping),
      ]);
      return { ...emptyChunk(key), ground, isBottomless: !ground, waterLevel: description.sea, scenery };
    },
    loadGround: (key, groundEdits) => loadGround(key, new Shaping(key, groundEdits)),
    loadRoom: () => Promise.resolve(undefined),
  };
}
