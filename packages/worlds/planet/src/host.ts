// What only a server needs of a planet.
import { createLandMapLooks, swatchOf } from '@portalspace/land/host';
import {
  createPacer,
  type Ground,
  type MapLooks,
  type Pause,
  rgbOf,
  type Terrain,
  touchesChunk,
  type WorldFiles,
} from '@portalspace/space';
import { LAST_BUILT_LEVEL, squareMetersOf } from '@portalspace/space/scene';
import type { PlanetDescription } from './description.ts';
import { roughPatchOf, standOn } from './ground/patch.ts';
import { widened } from './ground/rules.ts';
import type { Survey } from './ground/survey.ts';
import { metersToEdge, PLANET_BOUNDS } from './land/shape.ts';
import { createPlanet, type Planet, squareOf } from './planet.ts';

export interface HostedPlanet extends Planet {
  files: WorldFiles;
  terrain: Terrain;
  createMapLooks(): MapLooks;
}

const CROWN = rgbOf(0x477f45);

/** It has only the images of the brushes' swatches. */
const FILES: WorldFiles = {
  read: () => Promise.resolve(undefined),
  decodeImage: (textureId) => Promise.resolve(swatchOf(textureId)),
  list: () => ({ names: [], textureIds: [] }),
};

/** It answers for the point that was loaded last, without making the whole of its chunk. */
function terrainOf({ survey }: Planet): Terrain {
  let last: { x: number; y: number; ground: Survey } | undefined;
  return {
    async load(x, y) {
      if (!(metersToEdge(x, y) >= 0)) return;
      const bounds = widened({ minX: x, minY: y, maxX: x, maxY: y }, 4);
      last = { x, y, ground: await survey({ bounds, drawnMeters: 0, edits: [] }, createPacer()) };
    },
    groundAt(x, y): Ground {
      if (!Number.isFinite(x) || !Number.isFinite(y)) return { ok: false, code: 'invalid_position' };
      if (metersToEdge(x, y) < 0) return { ok: false, code: 'out_of_bounds' };
      if (last?.x !== x || last.y !== y) return { ok: false, code: 'not_loaded' };
      const { z, normal } = standOn(last.ground, x, y);
      return { ok: true, z, normal, waterDepth: 0 };
    },
  };
}

function mapLooksOf({ land, source, survey }: Planet): MapLooks {
  return {
    ...createLandMapLooks(),
    waterLevel: land.shape.sea,
    async figure(model) {
      const [, [radius, , height]] = (await source.models.loadBounds(model)) ?? [[], [0, 0, 0]];
      return { faces: [], color: CROWN, radius, height };
    },
    async roughGround(chunk, edits = []) {
      if (!touchesChunk(PLANET_BOUNDS, chunk)) return undefined;
      // A map's tile may have thousands of chunks, so roads are worked out only where builders have been.
      const drawnMeters = edits.length > 0 ? 0 : squareMetersOf(LAST_BUILT_LEVEL + 1);
      return roughPatchOf(await survey({ bounds: squareOf(chunk), drawnMeters, edits }, createPacer()), chunk);
    },
  };
}

export function hostPlanet(description: PlanetDescription, pause?: Pause): HostedPlanet {
  const planet = createPlanet(description, pause);
  return { ...planet, files: FILES, terrain: terrainOf(planet), createMapLooks: () => mapLooksOf(planet) };
}
