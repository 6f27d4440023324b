// Paints procedural materials.
import {
  LAYER_DEFAULTS,
  MATERIAL_METERS,
  type MaterialLayer,
  type MaterialRecipe,
  MATERIALS,
  rgbOfColor,
} from '@portalspace/plans';
import { clamp, type Pixels } from '@portalspace/space';
import type { LazyImage, SceneHost } from '@portalspace/space/scene';
import { hash, ramp } from '../maths.ts';
import { blotches, type Canvas, type Field, mix, paint, scatter, shade } from './canvas.ts';
import { boards, bond, cobbles, courses, shingles } from './patterns.ts';

/** A recipe's widths and lengths are pixels at this size. */
const SIZE = 256;
/** A page asks for a small preview of every image first. */
const PREVIEW_SIZE = 64;
/** It shows through a first layer that does not cover everything. */
const UNDERCOAT = 0x808080;

type Layer = Required<MaterialLayer>;

function paintNoise(size: number, seed: number, colors: number[], { across, down }: Layer): Canvas {
  const patches = blotches(size, seed, across, down, 4);
  return paint(size, (x, y) => {
    const along = clamp(0.5 + 0.7 * patches(x, y), 0, 1) * (colors.length - 1);
    const color = mix(colors[Math.floor(along)], colors[Math.ceil(along)], along % 1);
    return shade(color, 0.05 * (hash(seed, x, y) - 0.5));
  });
}

/** The layer at full strength. Only specks let what is `below` show. */
function paintLayer(below: Canvas, seed: number, layer: Layer): Canvas {
  const [{ size }, { across, down }] = [below, layer];
  const [colors, scale] = [layer.colors.map(rgbOfColor), size / SIZE];
  const work = { size, seed, colors, joint: rgbOfColor(layer.joint ?? '#000'), jointWidth: (scale * layer.width) / 2 };
  switch (layer.type) {
    case 'noise':
      return paintNoise(size, seed, colors, layer);
    case 'bricks':
      return bond(work, across, down, 0.5);
    case 'tiles':
      return bond(work, across, down, 0);
    case 'stones':
      return courses(work, across, down);
    case 'cobbles':
      return cobbles(work, across, down);
    case 'planks':
      return boards(size, seed, colors, across);
    case 'shingles':
      return shingles(size, seed, colors, across);
    case 'specks': {
      const strokes = { ...layer, colors, length: scale * layer.length, width: scale * layer.width, opacity: 1 };
      return scatter({ ...below, colors: below.colors.slice() }, seed, strokes);
    }
  }
}

/** From 0 to 1, in soft-edged patches that make up `cover` of the picture. */
function patchesOf(size: number, seed: number, cover: number): Field {
  if (cover === 0 || cover === 1) return () => cover;
  const noise = blotches(size, seed, 4, 4, 4);
  const samples = Float32Array.from({ length: 256 }, (_, at) =>
    noise(((at & 15) * size) / 16, ((at >> 4) * size) / 16),
  );
  const edge = samples.toSorted()[Math.floor(cover * samples.length)];
  return (x, y) => ramp(edge + 0.08, edge - 0.08, noise(x, y));
}

export function pixelsOf({ size, colors, alphas }: Canvas): Pixels {
  const rgba = new Uint8Array(4 * colors.length);
  for (let i = 0; i < colors.length; i++) {
    rgba[4 * i] = colors[i] >> 16;
    rgba[4 * i + 1] = colors[i] >> 8;
    rgba[4 * i + 2] = colors[i];
    rgba[4 * i + 3] = alphas[i];
  }
  return { width: size, height: size, rgba };
}

/** One repeat, which tiles. `size` is a power of two, and at least 16. */
export function paintMaterial({ layers }: MaterialRecipe, size = SIZE): Pixels {
  const coat = (below: Canvas, given: MaterialLayer, index: number): Canvas => {
    const stated = Object.entries(given).filter(([, value]) => value !== undefined);
    const layer = { ...LAYER_DEFAULTS[given.type], ...Object.fromEntries(stated) } as Layer;
    const { opacity, cover } = layer;
    const seed = 101 * layer.seed + 7 * index + 1;
    const over = paintLayer(below, seed, layer);
    if (opacity === 1 && cover === 1) return over;
    const shareAt = patchesOf(size, seed + 3, cover);
    return paint(size, (x, y) => mix(below.colors[y * size + x], over.colors[y * size + x], opacity * shareAt(x, y)));
  };
  return pixelsOf(
    layers.reduce(
      coat,
      paint(size, () => UNDERCOAT),
    ),
  );
}

const REPEAT_PIXELS_MIN = 32;

/** For a layer of ground that is `layerMeters` wide, in which a material with a smaller pattern repeats. */
export function paintGround(recipe: Required<MaterialRecipe>, layerMeters: number, side: number): Pixels {
  let size = side;
  while (size > REPEAT_PIXELS_MIN && (layerMeters * size) / side > 1.4 * recipe.meters) size /= 2;
  const [from, to] = [new Uint32Array(paintMaterial(recipe, size).rgba.buffer), new Uint32Array(side * side)];
  for (let at = 0; at < to.length; at++) to[at] = from[(Math.floor(at / side) % size) * size + (at % size)];
  return { width: side, height: side, rgba: new Uint8Array(to.buffer) };
}

type Host = Pick<SceneHost, 'materialNamed'>;

/** As the world has it now. A name whose plugin has gone is plain plaster. */
export function recipeOf(host: Host, name: string): Required<MaterialRecipe> {
  const own = host.materialNamed?.(name) as MaterialRecipe | undefined;
  const { meters = MATERIAL_METERS.default, layers } =
    own ?? MATERIALS[Object.hasOwn(MATERIALS, name) ? name : 'plaster'];
  return { meters, layers };
}

/** Its name is looked up each time that it is loaded. Ground is seen from close by, and is worth 512 pixels. */
export function materialImage(host: Host, name: string, size = SIZE): LazyImage {
  return {
    repeats: true,
    load({ pixels }) {
      const painted = pixels > SIZE ? size : pixels > PREVIEW_SIZE ? SIZE : PREVIEW_SIZE;
      return Promise.resolve({ ...paintMaterial(recipeOf(host, name), painted), fullPixels: size });
    },
  };
}

/** The number of its image, which changes with its recipe, and the metres of one repeat. */
export function numberMaterial(host: SceneHost, name: string): { image: number; meters: number } {
  const { meters, layers } = recipeOf(host, name);
  return { image: host.numberImage(`material ${name} ${JSON.stringify(layers)}`, materialImage(host, name)), meters };
}
