import { type MapFigure, type MapLooks, type ModelKey, rgbOf, type Vec3 } from '@portalspace/space';
import { LAND_COLORS } from '@portalspace/space/scene';
import { Cover, SurfaceBits } from '../cover.ts';
import { boundsOfModel, facesOfModel } from '../scenery/models.ts';

const COLORS: Record<number, Vec3> = {
  [Cover.grass]: rgbOf(0x6f9c4b),
  [Cover.rock]: rgbOf(0x8c8882),
  [Cover.sand]: LAND_COLORS.sand,
  [Cover.snow]: LAND_COLORS.snow,
  [Cover.earth]: LAND_COLORS.earth,
};
const CROWNS = rgbOf(0x477f45);

/** A painted surface has no cover, and the number of its colour above the road's bit. */
const PAINT_SHIFT = 4;
/** For each channel. The 3,375 colours fit into the twelve bits that are left. */
const PAINT_STEPS = 14;

function figureOf(model: ModelKey): MapFigure {
  const [, [radius, , height]] = boundsOfModel(model)!;
  return { faces: [], color: facesOfModel(model)!.at(-1)!.color, radius, height };
}

/** `paintAt` gives the colour of a painted image, which shows wherever there would be grass. */
export function createLandMapLooks(paintAt?: (x: number, y: number) => Vec3): MapLooks {
  const figures = new Map<ModelKey, MapFigure>();
  /** The painted colours that have been seen. Each has a surface of its own, and colours that are alike share one. */
  const paints: Vec3[] = [];
  const numbers = new Map<string, number>();
  function numberOf(color: Vec3): number {
    const key = color.map((channel) => Math.round(channel * PAINT_STEPS)).join();
    if (!numbers.has(key)) numbers.set(key, paints.push(color));
    return numbers.get(key)!;
  }
  return {
    surfaceAt: (surface, x, y) =>
      paintAt && (surface & SurfaceBits.cover) === Cover.grass
        ? (numberOf(paintAt(x, y)) << PAINT_SHIFT) | (surface & SurfaceBits.road)
        : surface,
    groundColor: (surface) =>
      Promise.resolve(COLORS[surface & SurfaceBits.cover] ?? paints[(surface >> PAINT_SHIFT) - 1]),
    growth: (surface) =>
      Promise.resolve({ cover: surface & SurfaceBits.cover && surface & SurfaceBits.wooded ? 0.6 : 0, color: CROWNS }),
    isRoad: (surface) => (surface & SurfaceBits.road) !== 0,
    figure(model) {
      if (!figures.has(model)) figures.set(model, figureOf(model));
      return Promise.resolve(figures.get(model)!);
    },
    buildingsIn: () => Promise.resolve([]),
  };
}
