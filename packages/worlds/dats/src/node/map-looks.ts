// What ground and models look like from far above, worked out from the dats' own textures and meshes.
import { type GfxObj, type Region, Sides, SurfaceType } from '@portalspace/dat';
import {
  add,
  type ChunkKey,
  cross,
  GROWTH_METERS_MIN,
  magnitude,
  type MapFace,
  type MapFigure,
  type MapLooks,
  originOf,
  rgbOf,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { infoRecordId, terrainRecordId } from '../map.ts';
import { loadModel, type ModelPart, restingPoint } from '../model.ts';
import type { Records } from '../records.ts';
import { terrainTextureOf } from '../terrain/blend.ts';
import { roadOf, sceneSlotOf, terrainTypeOf } from '../terrain/patch.ts';
import { decodeTexture } from './images.ts';

/** Red, green and blue from 0 to 1. */
type Color = Vec3;

const GREY: Color = [0.55, 0.53, 0.5];
/** Square metres: under a pixel of the finest tiles. */
const FACE_AREA_MIN = 0.02;
const CELL_AREA = 24 * 24;
/** Figures are dropped together beyond this many; a retail world has a few thousand kinds outdoors. */
const REMEMBERED_MAX = 400;

function remembering<Value>(make: (id: number) => Promise<Value>): (id: number) => Promise<Value> {
  const made = new Map<number, Value>();
  return async (id) => {
    if (made.size >= REMEMBERED_MAX) made.clear();
    if (!made.has(id)) made.set(id, await make(id));
    return made.get(id)!;
  };
}

function meanOf(parts: { color: Color; weight: number }[]): Color {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  return total > 0 ? parts.map(({ color, weight }) => times(color, weight / total)).reduce(add) : GREY;
}

async function textureColor(
  records: Records,
  textureId: number,
  choice: { paletteId?: number; clipMap?: boolean } = {},
): Promise<Color | undefined> {
  const image = await decodeTexture(records, textureId, choice);
  if (!image) return undefined;
  const { rgba } = image;
  const sum: Color = [0, 0, 0];
  let weights = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    const weight = choice.clipMap ? rgba[at + 3] : 1;
    for (let channel = 0; channel < 3; channel++) sum[channel] += weight * rgba[at + channel];
    weights += weight;
  }
  return weights > 0 ? times(sum, 1 / 255 / weights) : undefined;
}

const areaOf = ([first, ...rest]: Vec3[]): number =>
  0.5 *
  rest
    .slice(1)
    .reduce((sum, corner, i) => sum + magnitude(cross(subtract(rest[i], first), subtract(corner, first))), 0);

function figureOf(faces: MapFace[]): MapFigure {
  const corners = faces.flatMap((face) => face.corners);
  const height = corners.reduce((most, [, , z]) => Math.max(most, z), 0);
  const radius = corners.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 0);
  const weightOf = (face: MapFace): number => face.area * Math.max(0, face.corners[0][2]);
  return { faces, height, radius, color: meanOf(faces.map((face) => ({ color: face.color, weight: weightOf(face) }))) };
}

/** A surface is a terrain word. */
export function createDatMapLooks(records: Records, region: Region): MapLooks {
  const surfaceColor = remembering(async (id): Promise<Color | undefined> => {
    const surface = await records.get('Surface', id);
    if (!surface || surface.translucency > 0.9) return undefined;
    const { textureId, paletteId, color = 0, type } = surface;
    if (textureId === undefined) return rgbOf(color);
    const clipMap = (type & (SurfaceType.clipMap | SurfaceType.alpha)) !== 0;
    return (await textureColor(records, textureId, { paletteId, clipMap })) ?? GREY;
  });

  async function facesOf(part: ModelPart, { polygons, vertices, surfaces }: GfxObj): Promise<MapFace[]> {
    const faces: MapFace[] = [];
    for (const { vertexIds, frontSurface, sides } of polygons?.values() ?? []) {
      const color = await surfaceColor(surfaces[frontSurface] ?? 0);
      const corners = vertexIds.flatMap((id) => vertices.get(id) ?? []).map((it) => restingPoint(part, it.position));
      if (!color || corners.length < 3 || !corners.flat().every((meters) => Math.abs(meters) < 1000)) continue;
      const area = areaOf(corners);
      if (area < FACE_AREA_MIN) continue;
      faces.push({ corners, area, color });
      if (sides !== Sides.front) faces.push({ corners: corners.toReversed(), area, color });
    }
    return faces;
  }

  const figure = remembering(async (id): Promise<MapFigure> => {
    const faces: MapFace[][] = [];
    for (const part of (await loadModel(records, id))?.parts ?? [])
      if (part.gfxObj) faces.push(await facesOf(part, part.gfxObj));
    return figureOf(faces.flat());
  });

  const ground = remembering(async (type): Promise<Color> => {
    const texture = terrainTextureOf(region.texMerge, type);
    return (
      (texture && (await textureColor(records, texture.textureId))) ?? rgbOf(region.terrainTypes[type]?.color ?? 0)
    );
  });

  async function growth(word: number): ReturnType<MapLooks['growth']> {
    const sceneType = region.terrainTypes[terrainTypeOf(word)]?.sceneTypes[sceneSlotOf(word)];
    const scenes = region.sceneTypes?.[sceneType]?.scenes ?? [];
    const parts: { color: Color; weight: number }[] = [];
    for (const id of scenes) {
      for (const { modelId, weenie, frequency, minScale, maxScale } of (await records.get('Scene', id))?.objects ??
        []) {
        const { color, radius, height } = await figure(modelId);
        const scale = (minScale + maxScale) / 2;
        const weight = (Math.min(1, frequency) * Math.PI * (radius * scale) ** 2) / CELL_AREA / scenes.length;
        if (weenie === 0 && height * scale >= GROWTH_METERS_MIN && weight > 0) parts.push({ color, weight });
      }
    }
    return { color: meanOf(parts), cover: 1 - Math.exp(-parts.reduce((sum, { weight }) => sum + weight, 0)) };
  }

  async function buildingsIn(landblock: ChunkKey): Promise<[x: number, y: number][]> {
    const block = await records.find('LandBlock', terrainRecordId(landblock));
    if (!block.ok || !block.value.hasInfo) return [];
    const info = await records.find('LandBlockInfo', infoRecordId(landblock));
    const corner = originOf(landblock);
    return (info.ok ? info.value.buildings : []).map(({ frame: { origin } }) => [
      corner.x + origin[0],
      corner.y + origin[1],
    ]);
  }

  return {
    groundColor: (word) => ground(terrainTypeOf(word)),
    growth,
    isRoad: (word) => roadOf(word) !== 0,
    figure,
    buildingsIn,
  };
}
