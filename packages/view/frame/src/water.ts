// Deep water. Its surface is opaque, and is coloured from two small pictures that are drawn first: what it mirrors, and
// what lies on its other side.
import {
  add,
  CELL_METERS,
  CELLS_PER_SIDE,
  chunkAt,
  clamp,
  distanceToChunk,
  magnitude,
  originOf,
  OUTDOORS,
  times,
  type Vec3,
} from '@portalspace/space';
import { anchorOfTile, type SkyObjectState } from '@portalspace/space/scene';
import { gatherActors } from './actors.ts';
import type { Sight } from './batches.ts';
import { type Camera, type Rect, touches, type Volume, volumeOf } from './camera.ts';
import type { Gathering } from './gathering.ts';
import type { Lighting } from './lighting.ts';
import { gatherProps, gatherShells, gatherSky, gatherTerrain } from './outdoors.ts';
import type { Scene } from './scene.ts';
import { rangeOf, waterOnTiles } from './tiles.ts';
import type { Plane, Ripple, TerrainDraw, WaterPicture, WaterView } from './visible.ts';

/** Each costs every pixel of water a little. The nearest are kept. */
export const RIPPLES_MAX = 8;
const RIPPLE_METERS = 60;
/** A picture's depth buffer holds this times a point's distance from the clipping plane, over its depth. */
export const PLANE_DEPTH_SCALE = 0.25;
/** Any nearer to the surface, the near plane would cut it. */
const EYE_CLEAR_METERS = 0.16;
/** A picture goes this far past the surface, and further with distance, so that its coarse pixels cover the shoreline. */
const OVERLAP = { meters: 0.08, perMeter: 0.008 };
/** A viewer who is this far from any water, plus their height over it, gets no pictures. */
const INLAND_METERS = 110;
/** Nothing is seen further than this under water. */
const SIGHT_METERS = 42;
/** In full daylight, just under the surface. */
const MURK: Vec3 = [0.08, 0.4, 0.5];
const FILTER: Vec3 = [0.55, 0.88, 1.05];
/** The murk is half as bright this far down. */
const DIMMING_METERS = 22;
/** In a picture, the land goes this many times as far as the preset's `water.meters`, and what stands on it less far. */
const REACH = { terrain: 3, tiles: 20, props: 0.7, detailedTerrain: 0.25 };
const COARSEST_UNMIRRORED_LEVEL = 1;

/** -Infinity where there is no deep water. */
function levelAt(scene: Scene, x: number, y: number): number {
  if (scene.tiling) return waterOnTiles(scene.tiling, x, y);
  const chunk = chunkAt(x, y);
  const corner = originOf(chunk);
  const square = Math.floor((x - corner.x) / CELL_METERS) * CELLS_PER_SIDE + Math.floor((y - corner.y) / CELL_METERS);
  return Math.max(...(scene.ground.get(chunk)?.sheets ?? []).map(({ levels }) => levels[square]));
}

/** An outdoor eye, moved clear of the surface, and how far under it that is. Above the water it is negative. */
export function settleInWater(scene: Scene, [x, y, z]: Vec3): { eye: Vec3; depthMeters: number } {
  const level = levelAt(scene, x, y);
  if (Math.abs(level - z) >= EYE_CLEAR_METERS) return { eye: [x, y, z], depthMeters: level - z };
  const depthMeters = level > z ? EYE_CLEAR_METERS : -EYE_CLEAR_METERS;
  return { eye: [x, y, level - depthMeters], depthMeters };
}

/** The light for an eye under water: dim and tinted, in a thick fog that has the sky's place too. */
export function lightingUnderWater(air: Lighting, depthMeters: number): Lighting {
  const filtered = (light: Vec3): Vec3 => [light[0] * FILTER[0], light[1] * FILTER[1], light[2] * FILTER[2]];
  const brightness = Math.min(1, air.terrainAmbient[1] + air.sunlight[1] * Math.max(0, air.sunDirection[2]));
  const murk = times(MURK, brightness / (1 + depthMeters / DIMMING_METERS));
  return {
    ...air,
    sunlight: filtered(air.sunlight),
    terrainAmbient: filtered(air.terrainAmbient),
    modelAmbient: filtered(air.modelAmbient),
    horizon: murk,
    zenith: murk,
    glow: [0, 0, 0],
    fog: [-0.3 * SIGHT_METERS, SIGHT_METERS, air.fog[2], air.fog[3]],
    ownSky: false,
    veil: 1,
  };
}

/** The nearest square of water that is under the eye, in a volume, and within the preset's range. `meters` is level. */
function nearestWater(
  { scene, camera: { eye }, preset }: Gathering,
  volume: Volume,
): { meters: number; height: number } | undefined {
  const radius = CELL_METERS * Math.SQRT1_2;
  const nearest = { meters: preset.water.meters, height: 0 };
  function consider(x: number, y: number, height: number): void {
    const meters = Math.sqrt(x * x + y * y);
    const isNearer = meters < nearest.meters && height < 0 && height > -preset.water.meters;
    if (isNearer && touches(volume, x, y, height, radius)) Object.assign(nearest, { meters, height });
  }
  for (const { address, water } of scene.tiling?.tiles ?? []) {
    if (!water) continue;
    const [{ pools }, [x, y]] = [water, anchorOfTile(address)];
    for (let at = 0; at < pools.length; at += 3)
      consider(x + pools[at] - eye[0], y + pools[at + 1] - eye[1], pools[at + 2] - eye[2]);
  }
  for (const [chunk, { sheets }] of scene.ground) {
    if (!sheets || distanceToChunk(chunk, eye[0], eye[1]) > nearest.meters) continue;
    const corner = originOf(chunk);
    for (const { levels } of sheets) {
      for (let square = 0; square < levels.length; square++) {
        const x = corner.x - eye[0] + (Math.floor(square / CELLS_PER_SIDE) + 0.5) * CELL_METERS;
        const y = corner.y - eye[1] + ((square % CELLS_PER_SIDE) + 0.5) * CELL_METERS;
        consider(x, y, levels[square] - eye[2]);
      }
    }
  }
  return nearest.height < 0 ? nearest : undefined;
}

/** From 1 beside water to 0 inland, where it is a sliver at most. It does not change as the viewer turns. */
function strengthOfPictures(gathering: Gathering): number {
  const nearest = nearestWater(gathering, []);
  if (!nearest) return 0;
  const limit = Math.min(gathering.preset.water.meters, INLAND_METERS - nearest.height);
  return clamp(3 * (1 - nearest.meters / limit), 0, 1);
}

/** Whatever floats or stands in the water sends out rings. */
function gatherRipples({ scene, actors, camera: { eye } }: Gathering): Ripple[] {
  const ripples: Ripple[] = [];
  for (const { actor, cells } of actors) {
    const { position, model, scale } = actor;
    const [x, y] = [position.x - eye[0], position.y - eye[1]];
    if (Math.hypot(x, y) > RIPPLE_METERS || !cells.includes(OUTDOORS)) continue;
    const sunk = levelAt(scene, position.x, position.y) - position.z;
    const top = (model.center[2] + model.radius) * scale;
    if (sunk > -0.1 && sunk < top) ripples.push([x, y, model.radius * scale]);
  }
  return ripples.toSorted((a, b) => Math.hypot(a[0], a[1]) - Math.hypot(b[0], b[1])).slice(0, RIPPLES_MAX);
}

/** Its right is turned about as well, so that triangles keep their winding. */
function mirrorCamera({ eye, right, up, forward }: Camera, height: number): Camera {
  const flip = ([x, y, z]: Vec3): Vec3 => [x, y, -z];
  return { eye: add(eye, [0, 0, 2 * height]), right: times(flip(right), -1), up: flip(up), forward: flip(forward) };
}

/** How a camera sees what lies beyond a surface that is `height` above it. All is relative to the frame's own eye. */
function lookAcross(
  { camera: { eye }, preset }: Gathering,
  camera: Camera,
  rect: Rect,
  height: number,
): Pick<WaterPicture, 'camera' | 'viewProjection' | 'plane'> & { sight: Sight } {
  const rise = camera.eye[2] - eye[2];
  const planeOf = (normal: Vec3, offset = 0): Plane => [...normal, offset - normal[2] * rise];
  const tilted = add([0, 0, Math.sign(height)], times(camera.forward, OVERLAP.perMeter));
  const plane = planeOf(
    times(tilted, 1 / magnitude(tilted)),
    OVERLAP.meters - Math.max(Math.abs(height), EYE_CLEAR_METERS),
  );
  const [x, y, w] = [camera.right, camera.up, camera.forward].map((axis) => planeOf(axis));
  const sides = volumeOf(camera, rect).map((value, i, all) => (i % 4 === 3 ? value - all[i - 1] * rise : value));
  return {
    camera,
    plane,
    viewProjection: [0, 1, 2, 3].flatMap((i) => [x[i], y[i], 2 * PLANE_DEPTH_SCALE * plane[i] - w[i], w[i]]),
    sight: { eye, volume: [...sides, ...plane], detailBias: 2 * preset.detailBias },
  };
}

function gatherModels(gathering: Gathering, sight: Sight): WaterPicture['models'] {
  const { preset, batcher, actors } = gathering;
  const propsMeters = Math.min(preset.propsMeters, REACH.props * preset.water.meters);
  const near = { ...gathering, preset: { ...preset, propsMeters, radiiSeenMax: preset.radiiSeenMax / 2 } };
  const isNear = ({ x, y }: { x: number; y: number }): boolean =>
    Math.hypot(x - sight.eye[0], y - sight.eye[1]) < propsMeters;
  const nearActors = actors.filter(({ actor }) => isNear(actor.position));
  return [
    ...gatherActors(batcher, sight, nearActors, new Set([OUTDOORS])),
    ...gatherShells(near, sight, new Set()),
    ...gatherProps(near, sight, 'objects'),
    ...gatherProps(near, sight, 'scenery'),
  ];
}

export interface WaterSetting {
  rect: Rect;
  sight: Sight;
  /** The ground in sight, nearest first. */
  ground: TerrainDraw[];
  /** The surfaces over it. */
  sheets: TerrainDraw[];
  /** How far the eye is under water. Above it, it is negative. */
  depthMeters: number;
  /** The light above the water. */
  air: Lighting;
  skyObjects: SkyObjectState[];
}

/** Nothing if no deep water is in sight. */
export function gatherWater(gathering: Gathering, setting: WaterSetting): WaterView | undefined {
  const { rect, ground, sheets, depthMeters, air, skyObjects } = setting;
  const { camera, preset } = gathering;
  const { meters } = preset.water;
  if (sheets.length === 0) return undefined;
  const strength = depthMeters > 0 ? 1 : strengthOfPictures(gathering);
  if (strength === 0) return { sheets, near: undefined };
  const height = depthMeters > 0 ? depthMeters : nearestWater(gathering, setting.sight.volume)?.height;
  if (height === undefined) return { sheets, near: undefined };

  function pictureOfAir(from: Camera, within: Rect): WaterPicture {
    const { sight, ...view } = lookAcross(gathering, from, within, Math.abs(height!));
    const terrain = gatherTerrain(
      gathering,
      sight,
      rangeOf({ side: preset.tileSquares, level: COARSEST_UNMIRRORED_LEVEL }),
    )
      .filter((draw) => !draw.mesh.isSunken && draw.meters < (draw.slide ? REACH.tiles : REACH.terrain) * meters)
      .map((draw) => ({ ...draw, detailed: preset.fineLight && draw.meters < REACH.detailedTerrain * meters }));
    return {
      ...view,
      lighting: air,
      terrain,
      models: gatherModels(gathering, sight),
      sky: gatherSky(gathering, skyObjects),
    };
  }

  function pictureOfBed(): WaterPicture {
    const { sight, ...view } = lookAcross(gathering, camera, rect, height!);
    const terrain = ground.filter((draw) => (draw.mesh.sheets ?? draw.sheet) && draw.meters < meters);
    return { ...view, lighting: air, terrain, models: gatherModels(gathering, sight), sky: undefined };
  }

  const ripples = gatherRipples(gathering);
  if (height > 0)
    return { sheets, near: { height, strength, ripples, through: pictureOfAir(camera, rect), mirror: undefined } };
  const mirror = pictureOfAir(mirrorCamera(camera, height), { ...rect, left: -rect.right, right: -rect.left });
  return { sheets, near: { height, strength, ripples, through: pictureOfBed(), mirror } };
}
