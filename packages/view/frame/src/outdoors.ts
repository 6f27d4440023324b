import {
  type BuildingShell,
  CHUNK_METERS,
  type ChunkKey,
  combineRotations,
  distanceToChunk,
  magnitude,
  NO_ROTATION,
  originOf,
  rotationOfHeading,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { anchorOfTile, boundsOfTile, type MeshedModel, type SkyObjectState } from '@portalspace/space/scene';
import { IN_DAYLIGHT, seenWithin, SHUTTERED, type Sight } from './batches.ts';
import { touches } from './camera.ts';
import { gatherTiles, heightOnTiles, type Tiling, vantageOver } from './tiles.ts';
import type { Batch, OutdoorsView, TerrainDraw } from './visible.ts';
import { type Gathering, instanceOf } from './gathering.ts';

/** Each costs every pixel a little. */
export const STREET_LAMPS_MAX = 16;
const STREET_LAMP_METERS = 70;
/** Lamps are fully alight by dusk. */
const LAMPS_FULL_AT_NIGHT = 0.2;
const HALF_CHUNK = CHUNK_METERS / 2;
/** Room for what towers over a chunk's ground, or overhangs its border. */
const PROPS_MARGIN_METERS = 60;
const UNDERGROWTH_METERS_A_SQUARE = 1.6;

function cornerFromEye(chunk: ChunkKey, eye: Vec3): Vec3 {
  const { x, y } = originOf(chunk);
  return subtract([x, y, 0], eye);
}

/** Slopes are seldom so steep that a chunk's ground strays further than this from the height of its middle. */
const CHUNK_RISE_METERS = 110;

function spanOfTiles(tiling: Tiling, x: number, y: number): { lowMeters: number; highMeters: number } | undefined {
  const z = heightOnTiles(tiling, x + HALF_CHUNK, y + HALF_CHUNK);
  return z === undefined ? z : { lowMeters: z - CHUNK_RISE_METERS, highMeters: z + CHUNK_RISE_METERS };
}

function isInSight({ scene }: Gathering, { eye, volume }: Sight, chunk: ChunkKey, margin: number): boolean {
  const { x, y } = originOf(chunk);
  const ground = scene.tiling ? spanOfTiles(scene.tiling, x, y) : scene.ground.get(chunk);
  if (!ground) return true;
  const rise = (ground.highMeters - ground.lowMeters) / 2;
  const radius = Math.sqrt(2 * HALF_CHUNK * HALF_CHUNK + rise * rise) + margin;
  return touches(volume, x + HALF_CHUNK - eye[0], y + HALF_CHUNK - eye[1], ground.lowMeters + rise - eye[2], radius);
}

function isPastLastLevel({ levels }: MeshedModel, meters: number): boolean {
  const last = levels.length - 1;
  return levels[last].mesh.indices.length === 0 && (last === 0 || meters >= levels[last - 1].untilMeters);
}

/** Nearest first. Tiles are chosen as if the eye were at least `liftMeters` up, which takes fewer of them. */
export function gatherTerrain(gathering: Gathering, sight: Sight, liftMeters = 0): TerrainDraw[] {
  const { scene, preset } = gathering;
  if (scene.tiling) {
    const vantage = vantageOver(scene.tiling, sight.eye);
    vantage.liftMeters = Math.max(vantage.liftMeters, liftMeters);
    return gatherTiles(scene.tiling, vantage, sight, 2 * preset.stillShadows.radiusMeters);
  }
  const draws: TerrainDraw[] = [];
  for (const [chunk, mesh] of gathering.scene.ground) {
    if (!isInSight(gathering, sight, chunk, 0)) continue;
    const meters = distanceToChunk(chunk, sight.eye[0], sight.eye[1]);
    const [x, y, z] = cornerFromEye(chunk, sight.eye);
    const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
    draws.push({ mesh, matrix, detailed: meters < gathering.preset.detailedTerrainMeters, meters });
  }
  return draws.toSorted((a, b) => a.meters - b.meters);
}

export function gatherProps(
  gathering: Gathering,
  sight: Sight,
  kind: 'objects' | 'scenery',
  accepts?: (model: MeshedModel) => boolean,
): Batch[] {
  const { scene, batcher, playback, preset } = gathering;
  const reach = { radiiMax: preset.radiiSeenMax, metersMax: preset.propsMeters };
  for (const [chunk, props] of scene.props) {
    if (props[kind].length === 0 || !isInSight(gathering, sight, chunk, PROPS_MARGIN_METERS)) continue;
    const offset = cornerFromEye(chunk, sight.eye);
    const meters = distanceToChunk(chunk, sight.eye[0], sight.eye[1]) - PROPS_MARGIN_METERS;
    for (const { modelId, matrices, scaleMax } of props[kind]) {
      const model = scene.models.get(modelId);
      if (!model || accepts?.(model) === false || meters > seenWithin(model.radius * scaleMax, reach)) continue;
      if (isPastLastLevel(model, meters * sight.detailBias)) continue;
      batcher.add(sight, model, { matrices, offset, look: IN_DAYLIGHT, playback }, reach);
    }
  }
  return batcher.flush();
}

/** The small plants of the finest tiles. They cast no shadow, and shrink away before those tiles end. */
export function gatherUndergrowth({ scene, batcher, playback, preset }: Gathering, sight: Sight): Batch[] {
  const reach = { radiiMax: Infinity, metersMax: UNDERGROWTH_METERS_A_SQUARE * preset.tileSquares };
  const [x, y] = sight.eye;
  for (const { address, undergrowth } of scene.tiling?.tiles ?? []) {
    if (undergrowth.length === 0) continue;
    const { minX, minY, maxX, maxY } = boundsOfTile(address);
    if (Math.max(minX - x, x - maxX, minY - y, y - maxY) > reach.metersMax) continue;
    const offset = subtract(anchorOfTile(address), sight.eye);
    for (const { modelId, matrices } of undergrowth) {
      const model = scene.models.get(modelId);
      if (model) batcher.add(sight, model, { matrices, offset, look: IN_DAYLIGHT, playback }, reach);
    }
  }
  return batcher.flush();
}

/** Buildings, and the scene's pieces. Buildings that are not `open` have their doors and windows shuttered. */
export function gatherShells(gathering: Gathering, sight: Sight, open: Set<BuildingShell>): Batch[] {
  const { scene, batcher, preset } = gathering;
  const reach = { radiiMax: Infinity, metersMax: preset.propsMeters };
  for (const { buildings } of scene.props.values()) {
    for (const shell of buildings) {
      const model = scene.shells.get(shell.modelId);
      const look = open.has(shell) || shell.entrances.length === 0 ? IN_DAYLIGHT : SHUTTERED;
      if (model) batcher.add(sight, model, instanceOf(gathering, shell, look), reach);
    }
  }
  for (const [{ origin }, model] of scene.pieces)
    batcher.add(
      sight,
      model,
      instanceOf(gathering, { modelId: 0, origin, rotation: NO_ROTATION, scale: 1 }, IN_DAYLIGHT),
    );
  return batcher.flush();
}

export function gatherSky(gathering: Gathering, objects: SkyObjectState[]): OutdoorsView['sky'] {
  const { scene, batcher, camera } = gathering;
  const sight: Sight = { eye: camera.eye, volume: [], detailBias: 0 };
  return objects.flatMap((state) => {
    const { modelId, rotate, angle, opacity } = state;
    const model = scene.models.get(modelId);
    if (!model || opacity <= 0) return [];
    const half = (angle * Math.PI) / 360;
    const rotation = combineRotations({ w: Math.cos(half), x: 0, y: -Math.sin(half), z: 0 }, rotationOfHeading(rotate));
    batcher.add(sight, model, instanceOf(gathering, { modelId, origin: camera.eye, rotation, scale: 1 }, IN_DAYLIGHT));
    return batcher.flush().map((batch) => ({ batch, state }));
  });
}

/** A lamp fades as it nears the distance at which another would take its place. */
export function gatherLamps({ scene }: Gathering, { eye, volume }: Sight, night: number): OutdoorsView['lamps'] {
  const near = [...scene.props.values()]
    .flatMap(({ lamps }) => lamps)
    .filter(({ isAlwaysLit }) => isAlwaysLit || night > 0)
    .filter(({ position: [x, y, z], reachMeters }) => touches(volume, x - eye[0], y - eye[1], z - eye[2], reachMeters))
    .map((lamp) => ({ ...lamp, position: subtract(lamp.position, eye) }))
    .toSorted((a, b) => magnitude(a.position) - magnitude(b.position));
  const next = near[STREET_LAMPS_MAX];
  const limit = next ? magnitude(next.position) : Infinity;
  return near.slice(0, STREET_LAMPS_MAX).flatMap((lamp) => {
    const [meters, glow] = lamp.isAlwaysLit
      ? [limit, 1]
      : [Math.min(limit, STREET_LAMP_METERS), Math.min(1, night / LAMPS_FULL_AT_NIGHT)];
    const fade = Math.min(1, 8 * (1 - magnitude(lamp.position) / meters));
    return fade > 0 ? [{ ...lamp, color: times(lamp.color, fade * glow) }] : [];
  });
}
