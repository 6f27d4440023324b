// Draws frames through strips on this thread, as the page's workers would.
import { readFileSync } from 'node:fs';
import { createFrameDescriber, createScene, forRasteriser, presetFor } from '@portalspace/frame';
import { createMeshBuilder } from '@portalspace/space/scene';
import { buildRaster } from '../../../../scripts/build-raster.ts';
import { actorAt, frameOf } from '../../frame/test/scenes.ts';
import { createPaletteKeeper } from '../src/palette-keeper.ts';
import { createRecorder } from '../src/recorder.ts';
import { stripOptionsOf } from '../src/still.ts';
import { createStrip } from '../src/strip.ts';

export const PRESET = { ...forRasteriser(presetFor('low')), stillShadows: { pixels: 256, radiusMeters: 48 } };
export const [WIDTH, HEIGHT] = [101, 76];

export const kernelOf = async (path) => new WebAssembly.Module(readFileSync(await buildRaster(path)));

/** Its `draw` gives each pixel as 0xBBGGRR, row by row. */
export function openPainter(module, { flat = false, count = 1 } = {}) {
  const recorder = createRecorder(PRESET);
  const options = stripOptionsOf(module, { preset: PRESET, flat, terrainLayers: 0 });
  const strips = Array.from({ length: count }, (_, strip) => createStrip({ ...options, strip, count }));
  return {
    images: recorder.images,
    draw(frame, palette?) {
      const { drawing } = recorder.record(frame, WIDTH, HEIGHT);
      for (const strip of strips) strip.draw(drawing);
      palette ??= createPaletteKeeper(flat)(Uint32Array.from(strips.flatMap((strip) => [...strip.sample()])));
      const pixels = new Uint32Array(WIDTH * HEIGHT);
      for (const strip of strips) {
        strip.usePalette(palette);
        const { left, width, rgba } = strip.finish();
        new Uint32Array(rgba.buffer).forEach(
          (color, i) => (pixels[Math.floor(i / width) * WIDTH + left + (i % width)] = color & 0xffffff),
        );
      }
      return pixels;
    },
  };
}

const PLAIN = { image: 0, color: [1, 1, 1], opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };

/** A triangle is three corners, each a position and perhaps a u and a v, and then perhaps changes to the material. */
export function modelOf(triangles, material = {}) {
  const builder = createMeshBuilder();
  for (const [a, b, c, own] of triangles) {
    const surface = { ...PLAIN, ...material, ...own };
    const vertexOf = ([x, y, z, u = 0, v = 0]) => ({
      position: [x, y, z],
      normal: [0, -1, 0],
      uv: [u, v],
      joint: 0,
      light: [0, 0, 0],
    });
    builder.addPolygon(
      [a, b, c].map((corner) => builder.addVertex(vertexOf(corner), surface)),
      surface,
    );
  }
  builder.endSection();
  const { mesh, sections } = builder.finish();
  const levels = [{ ...sections[0], mesh, untilMeters: Infinity, joints: [] }];
  return { levels, rig: { motions: {} }, center: [0, 0, 0], radius: 1e4, images: [] };
}

/** A model alone on black, for an eye at the origin that looks north. */
export function frameOfModel(model, flat = true) {
  const view = { eye: [0, 0, 0], target: [0, 1, 0], aspect: WIDTH / HEIGHT, actors: [actorAt(model, [0, 0, 0], 1)] };
  const frame = frameOf(createScene(), view, createFrameDescriber(PRESET, flat));
  return { ...frame, passes: frame.passes.filter(({ kind }) => kind !== 'sky') };
}

/** The point that lies at this depth behind a place in the picture. Whole numbers are the centres of pixels. */
export function behind(column, row, depth) {
  const scale = (2 * Math.tan(Math.PI / 6) * depth) / HEIGHT;
  return [(column + 0.5 - WIDTH / 2) * scale, depth, (HEIGHT / 2 - row - 0.5) * scale];
}
