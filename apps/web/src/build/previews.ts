import type { WorldInfo } from '@portalspace/client';
import { createFrameDescriber, createScene, type Preset, presetFor } from '@portalspace/frame';
import { add, NO_ROTATION, normalize, times, type Vec3 } from '@portalspace/space';
import { daylightAt, type MeshedModel, type Sky } from '@portalspace/space/scene';
import { createImageStream, createStore } from '@portalspace/stage';
import { LRUCache } from 'lru-cache';
import { openBackend } from '../view/device.ts';

const PIXELS = 144;
/** Models that are loaded and drawn together, between two of the world's frames. */
const BATCH_SIZE = 6;
const MORNING = 0.42;
/** From the model: in front, to one side, and a little above. */
const TOWARDS_EYE = normalize([0.55, 1, 0.5]);
const RADII_TO_EYE = 2.05;

const SHADOWS = { pixels: 256, radiusMeters: 4 };
const PRESET: Preset = {
  ...presetFor('low'),
  imageTiers: [
    { pixels: 64, layers: 128, meters: Infinity },
    { pixels: 256, layers: 0, meters: 0 },
    { pixels: 512, layers: 0, meters: 0 },
  ],
  terrainPixels: 64,
  stillShadows: SHADOWS,
  liveShadows: SHADOWS,
};

/** False for a model that cannot be drawn. It is a canvas and not an image file, since some browsers scramble the pixels that a page reads. */
export type Preview = HTMLCanvasElement | false;

/** By model name, at 81 kB each. They outlast a visit to build mode. */
const pictures = new LRUCache<string, Preview>({ max: 300 });

/** Calls `show` with a picture of a model when there is one. Returns a function that says it is no longer wanted. */
export type Previews = (model: string, show: (picture: Preview) => void) => () => void;

function createStudio(
  world: WorldInfo,
  sky: Sky,
  onChange: () => void,
  signal: AbortSignal,
): (models: string[]) => void {
  const canvas = Object.assign(document.createElement('canvas'), { width: PIXELS, height: PIXELS });
  const backend = openBackend(canvas);
  if (!backend) return (models) => models.forEach((model) => pictures.set(model, false));
  const renderer = backend.createRenderer({ preset: PRESET, flat: false, terrainLayers: 1 });
  const images = createImageStream(world, renderer.images, { preset: PRESET, lossless: false, onChange });
  const { figures } = createStore(world, onChange);
  const describe = createFrameDescriber(PRESET, false);
  const daylight = { ...daylightAt(sky, 0, MORNING), objects: [] };
  signal.addEventListener('abort', () => {
    images.dispose();
    renderer.destroy();
    backend.release();
  });

  /** Every model is brought to one size, so that none is lost in fog or cut by the near plane. */
  function draw(model: MeshedModel): HTMLCanvasElement {
    const scale = 1 / (model.radius || 1);
    const target: Vec3 = times(model.center, scale);
    const position = { x: 0, y: 0, z: 0, cell: 1 };
    const actor = {
      model,
      position,
      rotation: NO_ROTATION,
      scale,
      playback: { motion: 'idle', seconds: 0 },
      daylight: 1,
    };
    const eye = add(target, times(TOWARDS_EYE, RADII_TO_EYE));
    renderer.draw(
      describe({ scene: createScene(), eye, target, cell: 1, aspect: 1, actors: [actor], daylight, seconds: 0 }),
    );
    const copy = canvas.cloneNode() as HTMLCanvasElement;
    copy.getContext('2d')!.drawImage(canvas, 0, 0);
    return copy;
  }

  return (names) => {
    for (const name of names) {
      const model = figures.want(name);
      if (model === null) pictures.set(name, false);
      else if (model && images.useModel(model, 1)) pictures.set(name, draw(model));
    }
    images.settle(figures.settle(0).pending);
  };
}

/** Draws models with the world's own renderer, on a small canvas of their own. */
export function createPreviews(world: WorldInfo, sky: Sky, signal: AbortSignal): Previews {
  const waiting = new Set<{ model: string; show(picture: Preview): void }>();
  let studio: ReturnType<typeof createStudio> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const workSoon = (): void => void (timer ??= setTimeout(work, 30));

  function work(): void {
    timer = undefined;
    if (signal.aborted || waiting.size === 0) return;
    studio ??= createStudio(world, sky, workSoon, signal);
    studio([...new Set(Array.from(waiting, ({ model }) => model))].slice(0, BATCH_SIZE));
    for (const wish of waiting) {
      if (!pictures.has(wish.model)) continue;
      waiting.delete(wish);
      wish.show(pictures.get(wish.model)!);
      workSoon();
    }
  }

  return (model, show) => {
    const wish = { model, show };
    if (pictures.has(model)) show(pictures.get(model)!);
    else waiting.add(wish);
    workSoon();
    return () => waiting.delete(wish);
  };
}
