import { createStillRenderer } from '@portalspace/draw-cpu';
import {
  createFrameDescriber,
  createScene,
  forRasteriser,
  makeMipmaps,
  makeNoise,
  presetFor,
} from '@portalspace/frame';
import { NO_ROTATION, type Vec3 } from '@portalspace/space';
import { createMeshBuilder, type Daylight, type MeshedModel, stillModelOf } from '@portalspace/space/scene';

const IMAGE = { number: 1, pixels: 256 };
const LAYERS = 16;
const RUNS = 12;
const DAYLIGHT: Daylight = {
  sunDirection: [0, -0.6, 0.8],
  sunlight: [0.5, 0.5, 0.4],
  terrainAmbient: [0.5, 0.5, 0.6],
  modelAmbient: [0.5, 0.5, 0.6],
  fogColor: [0.7, 0.8, 0.9],
  fog: undefined,
  objects: [],
};

/** Slanting, textured walls that each fill the picture, the farthest first, so that every pixel of each is drawn. */
function wallsOf(layers: number): MeshedModel {
  const builder = createMeshBuilder();
  const material = { image: IMAGE.number, color: [1, 1, 1] as Vec3, opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };
  for (let layer = layers; layer > 0; layer--) {
    const corners = [
      [-40, -40],
      [40, -40],
      [40, 40],
      [-40, 40],
    ].map(([x, z]) =>
      builder.addVertex(
        {
          position: [x, 4 + 0.2 * layer + 0.3 * x, z],
          normal: [0, -1, 0],
          uv: [x / 3, z / 3],
          joint: 0,
          light: [0, 0, 0],
        },
        material,
      ),
    );
    builder.addPolygon(corners, material);
  }
  return stillModelOf(builder, { center: [0, 0, 0], radius: 60 });
}

/** In megapixels a second of CPU time: depth-tested, textured with perspective and mipmaps, and lit through the colormap. */
export function measureFillRate(
  module: WebAssembly.Module,
  { width, height }: { width: number; height: number },
): number {
  const preset = forRasteriser(presetFor('low'));
  const renderer = createStillRenderer(module, { preset, flat: false, terrainLayers: 0 });
  const rgba = makeNoise(IMAGE.pixels).map((value, i) => (i % 4 === 3 ? 255 : value));
  renderer.images.put(
    IMAGE.number,
    1,
    makeMipmaps({ width: IMAGE.pixels, height: IMAGE.pixels, rgba }, IMAGE.pixels, { repeats: true }),
  );

  function bestMsOf(layers: number): number {
    const position = { x: 0, y: 0, z: 0, cell: 1 };
    const actor = {
      model: wallsOf(layers),
      position,
      rotation: NO_ROTATION,
      scale: 1,
      playback: { motion: 'idle', seconds: 0 },
      daylight: 1,
    };
    const view = {
      scene: createScene(),
      eye: [0, 0, 0] as Vec3,
      target: [0, 1, 0] as Vec3,
      cell: 1,
      aspect: width / height,
    };
    const frame = createFrameDescriber(preset, false)({ ...view, actors: [actor], daylight: DAYLIGHT, seconds: 0 });
    const passes = frame.passes.filter(({ kind }) => kind === 'clear' || kind === 'models');
    const times = Array.from({ length: RUNS }, () => {
      const before = process.cpuUsage();
      renderer.draw({ ...frame, passes }, width, height);
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1000;
    });
    return Math.min(...times);
  }
  // What one layer takes covers the clearing and the dithering, which are no part of filling.
  const [many, one] = [bestMsOf(LAYERS + 1), bestMsOf(1)];
  return Math.round((LAYERS * width * height) / (many - one) / 1000);
}
