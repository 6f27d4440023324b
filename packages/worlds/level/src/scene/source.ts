import type { RemoteFiles } from '@portalspace/space';
import {
  CLEAR_WEATHER,
  EMPTY_SCENE,
  numberMapsThrough,
  type SceneHost,
  type SceneSource,
  solidImage,
  type Weather,
} from '@portalspace/space/scene';
import { fetchLayout, fetchPart, type Layout, pieceFile, type Sun } from '../layout.ts';
import { decodeRuns, VERTEX_WORDS } from '../mesh-file.ts';
import { createLevelSource, FIRST_MODEL, lampsIn } from '../source.ts';
import { meshPiece } from './meshes.ts';

/** More than any piece has. */
const DETAILS_MAX = 16;
/** The part of the day in which the level's own sun shines. */
const DAYTIME = { from: 0.3, to: 0.7 };

function weatherUnder(sun: Sun | undefined): Weather {
  if (!sun) return CLEAR_WEATHER;
  const own = { sunHeading: sun.heading, sunPitch: sun.pitch, sunColor: sun.color };
  const keys = CLEAR_WEATHER.keys.map((key) =>
    key.begin > DAYTIME.from && key.begin < DAYTIME.to ? { ...key, ...own } : key,
  );
  return { ...CLEAR_WEATHER, keys };
}

function numberImage(host: SceneHost, { image: textureId, alpha, repeats }: Layout['paints'][number]): number {
  if (textureId === 0) return 0;
  return host.numberImage(`${textureId} ${alpha} ${repeats}`, {
    repeats,
    load: async (quality) =>
      (await host.fetchTexture({ textureId, paletteId: 0, clipMap: false, alpha }, quality)) ??
      solidImage(255, 255, 255),
  });
}

export async function openLevelScene(files: RemoteFiles, host: SceneHost): Promise<SceneSource> {
  const layout = await fetchLayout(files);
  const world = createLevelSource(layout, files);
  const pieces = layout.pieces.map(({ errorsMeters, ...piece }, index) => ({
    ...piece,
    details: errorsMeters.map((errorMeters, detail) => ({
      modelId: FIRST_MODEL + index * DETAILS_MAX + detail,
      errorMeters,
    })),
  }));

  return {
    ...EMPTY_SCENE,
    world,
    environment: {
      calendar: world.calendar,
      sky: [weatherUnder(layout.sun)],
      terrainLayers: 1,
      hasAmbience: false,
      pieces,
    },
    models: {
      ...EMPTY_SCENE.models,
      async loadModel({ id }) {
        const index = Math.floor((id - FIRST_MODEL) / DETAILS_MAX);
        if (!pieces[index]) return undefined;
        const runs = await decodeRuns(await fetchPart(files, pieceFile(index, id % DETAILS_MAX)), VERTEX_WORDS.drawn);
        return meshPiece(layout, pieces[index], runs, (paint) => numberImage(host, paint), numberMapsThrough(host));
      },
    },
    loadGround: () => Promise.resolve(undefined),
    loadProps: (chunk) => Promise.resolve({ buildings: [], objects: [], scenery: [], lamps: lampsIn(layout, chunk) }),
    terrainImage: () => ({ repeats: true, load: () => Promise.resolve(solidImage(255, 255, 255)) }),
  };
}
