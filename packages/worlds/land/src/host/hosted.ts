import {
  type ChunkKey,
  chunksWithin,
  Diagonal,
  type MapLooks,
  type Pixels,
  type Place,
  touchesChunk,
  type Vec3,
  type WorldFiles,
  type WorldSource,
} from '@portalspace/space';
import { LandLayer } from '@portalspace/space/scene';
import { gridFileOf, packFloats, packGrid, sitesFileOf } from '../files.ts';
import { squareOf } from '../grid.ts';
import { type LandDescription, LEVEL_RELIEF, type Relief } from '../relief.ts';
import { SITE_FLOATS, siteOf, SITES } from '../scenery/planting.ts';
import { createLandSource } from '../source.ts';
import { createBrushes, type LandBrushes, swatchOf } from './brushes.ts';
import { cutGrid, type Field, stridesOf, survey } from './field.ts';
import { createLandMapLooks } from './map-looks.ts';
import { colorAt, cutTile, tilesOf } from './painted.ts';

export interface LandOptions extends Pick<LandDescription, 'type' | 'sea' | 'scenery'> {
  /** Without it, the land is flat. */
  field?: Field;
  lowMeters?: number;
  snowMeters?: number;
  /** Laid over the field's bounds. */
  painted?: Pixels;
  /** Nothing grows around it. */
  spawn?: Place;
}

export interface HostedLand {
  source: WorldSource;
  files: WorldFiles;
  brushes: LandBrushes;
  createMapLooks(): MapLooks;
}

type Paint = (x: number, y: number) => Vec3;

const isGreen = ([red, green, blue]: Vec3): boolean => green > 1.04 * red && green > 1.15 * blue;

async function measureSites(field: Field, chunk: ChunkKey, paintAt: Paint | undefined): Promise<Float32Array> {
  const { surface, diagonalAt, levelnessAt } = await survey(field, squareOf(chunk));
  const facts = new Float32Array(SITE_FLOATS * SITES);
  for (let index = 0; index < SITES; index++) {
    const { x, y } = siteOf(chunk, index);
    const isGround = diagonalAt(x, y) !== Diagonal.hole;
    facts[index] = isGround ? surface(x, y) : NaN;
    // Rounded, it compresses far better.
    facts[SITES + index] = isGround ? Math.round(64 * levelnessAt(x, y)) / 64 : 0;
    facts[2 * SITES + index] = Number(!paintAt || isGreen(paintAt(x, y)));
  }
  return facts;
}

function* namesOf(described: LandDescription['relief']): Generator<string> {
  for (const chunk of described ? chunksWithin(described.bounds) : []) {
    yield sitesFileOf(chunk);
    for (const stride of new Set([1, ...described!.strides])) yield gridFileOf(chunk, stride);
  }
}

function filesOf({ relief: described }: LandDescription, relief: Relief, painted: Pixels | undefined): WorldFiles {
  const tiles = painted ? tilesOf(painted) * tilesOf(painted) : 0;
  return {
    async read(name) {
      const [chunk, stride] = name.split('/').slice(1).map(Number);
      if (!described || !Number.isSafeInteger(chunk) || chunk < 0 || !touchesChunk(described.bounds, chunk))
        return undefined;
      if (name === sitesFileOf(chunk)) return packFloats((await relief.loadSites(chunk))!);
      if (name !== gridFileOf(chunk, stride) || ![1, ...described.strides].includes(stride)) return undefined;
      const grid = await relief.loadGrid(chunk, stride);
      return grid && packGrid(grid);
    },
    decodeImage(textureId) {
      const tile = textureId - LandLayer.firstTile;
      const isTile = painted && tile >= 0 && tile < tiles;
      return Promise.resolve(isTile ? cutTile(painted, tile) : swatchOf(textureId));
    },
    list: () => ({
      names: namesOf(described),
      textureIds: Array.from({ length: tiles }, (_, tile) => LandLayer.firstTile + tile),
    }),
  };
}

/** All that a server needs to run land, and to give it to clients. */
export function hostLand({
  type,
  sea,
  scenery,
  field,
  lowMeters,
  snowMeters,
  painted,
  spawn,
}: LandOptions): HostedLand {
  const paintAt: Paint | undefined = field && painted && ((x, y) => colorAt(painted, field.bounds, x, y));
  const relief: Relief = field
    ? {
        loadGrid: (chunk, stride) => cutGrid(field, chunk, stride),
        loadSites: (chunk) => measureSites(field, chunk, paintAt),
      }
    : LEVEL_RELIEF;
  const given: LandDescription = {
    type,
    sea,
    relief: field && {
      bounds: field.bounds,
      strides: stridesOf(field),
      lowMeters,
      snowMeters,
      paintedTiles: painted && tilesOf(painted),
    },
    scenery,
    clearing: spawn && [spawn.x, spawn.y],
  };
  // As a client gets it, without the keys that have no value.
  const description = JSON.parse(JSON.stringify(given)) as LandDescription;
  const source = createLandSource(description, relief);
  return {
    source,
    files: filesOf(description, relief, painted),
    brushes: createBrushes(source),
    createMapLooks: () => createLandMapLooks(paintAt),
  };
}
