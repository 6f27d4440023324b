import type { Images, Mipmaps, Preset } from '@portalspace/frame';
import type { MeshedModel } from '@portalspace/space/scene';
import { createCache, sumTallies, type Tally } from './cache.ts';
import { runJob } from './worker-link.ts';
import type { LoadedImage } from './worker/images.ts';
import type { WorldAddress } from './worker/world.ts';

/** Brings a small preview of every image in use, then sharper ones for those that are near. */
export interface ImageStream {
  /** Notes that these are used at this distance, and answers whether all can be drawn. */
  useImages(images: number[], meters: number): boolean;
  /** The same for a model's images, and for its maps if the renderer reads those. */
  useModel(model: MeshedModel, meters: number): boolean;
  useTerrain(layers: number[], meters: number): boolean;
  /** Ends a round. Each sharpness waits for the one before it, and the first after previews for `othersPending` too. */
  settle(othersPending: number): { previews: Tally; sharp: Tally };
  dispose(): void;
}

/** One sharpness. */
interface Rung {
  pixels: number;
  meters: number;
  capacity: number;
  load(key: number): Promise<LoadedImage>;
  put(key: number, mipmaps: Mipmaps): void;
  remove?(key: number): void;
}

interface Ladder {
  use(keys: number[], meters: number): boolean;
  settle(rung: number, paused: boolean): Tally;
  refresh(): void;
  clear(): void;
}

/** Previews share requests, so many are asked for at once. */
const LOADS_MAX = [128, 6, 2];
/** Within what distance terrain gets each sharpness. */
const TERRAIN_METERS = [Infinity, 250, 60];
/** A map counts as so many times as far away, so that colours come first where there is no room for all. */
const MAP_REMOTENESS = 2;

function createLadder(rungs: Rung[], onChange: () => void): Ladder {
  const nearest = new Map<number, number>();
  const caches = rungs.map(({ load, put, remove }, rung) =>
    createCache({ load, loadsMax: LOADS_MAX[rung], onChange, onDrop: remove }, ({ mipmaps, fullPixels }, key) => {
      put(key, mipmaps);
      return fullPixels;
    }),
  );
  /** Those that the rung last settled can improve on, nearest first. */
  let candidates: [key: number, meters: number][] = [];
  let overflowed = false;

  return {
    use(keys, meters) {
      let allThere = true;
      for (const key of keys) {
        nearest.set(key, Math.min(meters, nearest.get(key) ?? Infinity));
        allThere &&= caches[0].peek(key) !== undefined;
      }
      // With more images in use than the array holds, the farthest are drawn untextured rather than never.
      return allThere || overflowed;
    },
    settle(rung, paused) {
      const { pixels, capacity, meters: metersMax } = rungs[rung];
      if (rung === 0) {
        candidates = [...nearest].toSorted((a, b) => a[1] - b[1]);
        overflowed = candidates.length > capacity;
        nearest.clear();
      }
      const wanted = candidates.filter(([, meters]) => meters <= metersMax).slice(0, capacity);
      candidates = wanted.filter(([key]) => (caches[rung].want(key) ?? 0) > pixels);
      return caches[rung].settle(capacity - wanted.length, paused);
    },
    refresh: () => caches.forEach((cache) => cache.refreshAll()),
    clear: () => caches.forEach((cache) => cache.clear()),
  };
}

export function createImageStream(
  world: WorldAddress,
  images: Images,
  { preset, lossless, onChange }: { preset: Preset; lossless: boolean; onChange: () => void },
): ImageStream {
  const modelRungs = preset.imageTiers.map(({ pixels, meters }, tier): Rung => ({
    pixels,
    meters,
    capacity: images.capacities[tier],
    load: (image) => runJob('image', world, image, { pixels, layerPixels: pixels, lossless }),
    put: (image, mipmaps) => images.put(image, tier, mipmaps),
    remove: (image) => images.remove(image, tier),
  }));
  // Each terrain image has a layer of its own for good, which a sharper one overwrites.
  const layerPixels = preset.terrainPixels;
  const terrainRungs = TERRAIN_METERS.map((meters, tier): Rung => {
    const { pixels } = preset.imageTiers[tier];
    return {
      pixels,
      meters,
      capacity: pixels <= layerPixels ? Infinity : 0,
      load: (layer) => runJob('terrainImage', world, layer, { pixels, layerPixels, lossless }),
      put: (layer, mipmaps) => images.putTerrain(layer, mipmaps),
    };
  });
  const ladders = [createLadder(modelRungs, onChange), createLadder(terrainRungs, onChange)];
  let materials = world.materials.json;
  const finishing = createCache({ load: async () => images.loadFinishes?.(), loadsMax: 1, onChange }, () => true);
  const settleRung = (rung: number, paused: boolean): Tally => sumTallies(ladders.map((it) => it.settle(rung, paused)));

  return {
    useImages: ladders[0].use,
    useModel({ images: colors, maps }, meters) {
      const hasColors = ladders[0].use(colors, meters);
      if (!maps || !images.loadFinishes) return hasColors;
      const hasMaps = ladders[0].use(maps, MAP_REMOTENESS * meters);
      return finishing.want(0) === true && hasColors && hasMaps;
    },
    useTerrain: ladders[1].use,
    settle(othersPending) {
      // The ground's images may be painted from the world's materials.
      if (materials !== world.materials.json) ladders[1].refresh();
      materials = world.materials.json;
      const previews = sumTallies([settleRung(0, false), finishing.settle(1)]);
      const sharp = settleRung(1, othersPending + previews.pending > 0);
      settleRung(2, othersPending + previews.pending + sharp.pending > 0);
      return { previews, sharp };
    },
    dispose: () => ladders.forEach((ladder) => ladder.clear()),
  };
}
