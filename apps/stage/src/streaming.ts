import { createScene, type Preset, type Scene } from '@portalspace/frame';
import {
  CHUNK_METERS,
  chunkAt,
  type ChunkKey,
  chunkOf,
  chunksAround,
  distanceToChunk,
  isIndoors,
  MATRIX_FLOATS,
  originOf,
  type Position,
} from '@portalspace/space';
import {
  type Interior,
  type MeshedGround,
  type MeshedModel,
  type Props,
  type SceneRoom,
  type TerrainMesh,
  wingOf,
  type WorldEdge,
} from '@portalspace/space/scene';
import type { Cache } from './cache.ts';
import type { ImageStream } from './image-stream.ts';
import { type Store, wingKeyOf } from './store.ts';
import { streamTiles, type TileNeeds } from './tiles.ts';

/** One round of deciding what the viewer needs. */
export interface Round {
  store: Store;
  images: Pick<ImageStream, 'useImages' | 'useModel' | 'useTerrain'>;
  preset: Preset;
  viewer: Position;
  skyModels: number[];
  /** For a world whose ground is tiles. */
  tiled?: TileNeeds;
  /** As the world's `Environment` has them. */
  namedModels?: Map<number, string>;
  /** From the round before. */
  shown?: Scene;
  /** What stands in for the chunks that are missing beyond these edges of the world, if anything does. */
  seaBeyond(edges: WorldEdge[]): TerrainMesh | undefined;
}

/** What is loaded stays until it is this far out of range, so that pacing along a border loads nothing twice. */
const HYSTERESIS_METERS = CHUNK_METERS / 2;
/** The finest ground is drawn within this share of the distance of detailed terrain. */
const FINEST_SHARE = 0.2;
/** Rooms are fetched this much before they could be drawn. */
const ROOMS_AHEAD_METERS = 24;
/** In a dungeon, what the viewer's room can see is loaded, and so is whatever lies this near. */
const SEALED_METERS = 40;
/** A planet's towns have a hundred buildings within the range of rooms. All but the nearest stay shuttered. */
const ROOMY_BUILDINGS_MAX = 24;
/** A hurried first picture of a planet has what stands within this distance, and the rooms within that. */
const HURRIED_METERS = { props: 120, rooms: 8 };

function inRange<Key, Value>(
  cache: Cache<Key, Value>,
  key: Key,
  meters: number,
  rangeMeters: number,
): Value | undefined {
  if (meters <= rangeMeters) return cache.want(key);
  return meters <= rangeMeters + HYSTERESIS_METERS ? cache.keep(key) : undefined;
}

/** A model joins the scene once it has all its images. */
function addModel(round: Round, scene: Scene, kind: 'models' | 'shells', id: number, meters: number): void {
  const name = round.namedModels?.get(id);
  const model: MeshedModel | null | undefined = name ? round.store.figures.want(name) : round.store[kind].want(id);
  if (model && round.images.useImages(model.images, meters)) scene[kind].set(id, model);
}

function addProps(round: Round, scene: Scene, id: ChunkKey, props: Props): void {
  const { x, y } = round.viewer;
  const corner = originOf(id);
  scene.props.set(id, props);
  for (const { modelId, origin } of props.buildings) {
    addModel(round, scene, 'shells', modelId, Math.hypot(origin[0] - x, origin[1] - y));
  }
  for (const { modelId, matrices } of [...props.objects, ...props.scenery]) {
    let squared = Infinity;
    for (let at = 0; at < matrices.length; at += MATRIX_FLOATS) {
      squared = Math.min(squared, (corner.x + matrices[at + 3] - x) ** 2 + (corner.y + matrices[at + 7] - y) ** 2);
    }
    addModel(round, scene, 'models', modelId, Math.sqrt(squared));
  }
}

/** Within what distance rooms are loaded. */
function roomsMetersOf({ preset, tiled, shown, viewer }: Round): number {
  const meters = preset.roomsMeters + ROOMS_AHEAD_METERS;
  if (!tiled) return meters;
  if (tiled.isHurried) return HURRIED_METERS.rooms;
  const near = [...(shown?.props.values() ?? [])]
    .flatMap(({ buildings }) => buildings.map(({ origin: [x, y] }) => Math.hypot(x - viewer.x, y - viewer.y)))
    .filter((away) => away < meters);
  return near.toSorted((a, b) => a - b)[ROOMY_BUILDINGS_MAX] ?? meters;
}

/** Adds the wings of the rooms near the viewer, and of those that `own`, the viewer's room, can see. */
function addRooms(round: Round, scene: Scene, chunk: ChunkKey, interior: Interior, own?: SceneRoom): void {
  scene.interiors.set(chunk, interior);
  const { store, images, viewer } = round;
  const visible = new Set(own ? [own.id, ...own.visibleCells] : []);
  const rangeMeters = own?.sealed ? SEALED_METERS : roomsMetersOf(round);
  const nearest = new Map<number, number>();
  const metersTo = ({ center, radius }: SceneRoom): number =>
    Math.max(0, Math.hypot(center[0] - viewer.x, center[1] - viewer.y, center[2] - viewer.z) - radius);
  for (const room of interior.values()) {
    if (room.sealed !== (own?.sealed ?? false) && !visible.has(room.id)) continue;
    const meters = Math.min(metersTo(room), visible.has(room.id) ? rangeMeters : Infinity);
    nearest.set(wingOf(room.id), Math.min(meters, nearest.get(wingOf(room.id)) ?? Infinity));
  }
  for (const [id, meters] of [...nearest].toSorted((a, b) => a[1] - b[1])) {
    const wing = inRange(store.wings, wingKeyOf(chunk, id), meters, rangeMeters);
    let complete = true;
    for (const [cell, { walls, furniture, movers }] of wing?.rooms ?? []) {
      const room = interior.get(cell);
      const roomMeters = room ? metersTo(room) : meters;
      complete = images.useImages([...walls.images, ...furniture.images], roomMeters) && complete;
      for (const { modelId } of movers) addModel(round, scene, 'models', modelId, roomMeters);
    }
    if (wing && complete) scene.wings.set(id, wing);
  }
}

/** The finest level that has come, of those that are due at this distance. */
function groundFor({ store, preset }: Round, id: ChunkKey, meters: number): MeshedGround | null | undefined {
  const far = inRange(store.ground, id, meters, preset.viewChunks * CHUNK_METERS);
  if (!far?.hasFiner) return far;
  const fineMeters = preset.detailedTerrainMeters;
  const fine = inRange(store.fineGround, id, meters, fineMeters);
  const finest = inRange(store.finestGround, id, meters, FINEST_SHARE * fineMeters);
  return (meters <= FINEST_SHARE * fineMeters && finest) || fine || far;
}

/** What stands on a chunk, and the rooms of its buildings. */
function addStanding(round: Round, scene: Scene, id: ChunkKey, meters: number): void {
  const { store, preset, tiled } = round;
  const props = inRange(store.props, id, meters, tiled?.isHurried ? HURRIED_METERS.props : preset.propsMeters);
  if (props) addProps(round, scene, id, props);
  if (scene.interiors.has(id) || !props?.buildings.some(({ entrances }) => entrances.length > 0)) return;
  const interior = inRange(store.interiors, id, meters, roomsMetersOf(round));
  if (interior) addRooms(round, scene, id, interior);
}

/** Each of these two answers whether the ground under the viewer has come. */
function addTiles(round: Round, scene: Scene, tiled: NonNullable<Round['tiled']>): boolean {
  const { preset, viewer } = round;
  const { tiling, liftMeters, arrived } = streamTiles(round, tiled, (id, meters) =>
    addModel(round, scene, 'models', id, meters),
  );
  scene.tiling = tiling;
  for (const id of chunksAround(chunkAt(viewer.x, viewer.y), Math.ceil(preset.propsMeters / CHUNK_METERS) + 1))
    addStanding(round, scene, id, Math.hypot(distanceToChunk(id, viewer.x, viewer.y), liftMeters));
  return arrived;
}

function addChunks(round: Round, scene: Scene): boolean {
  const { images, preset, viewer } = round;
  const center = chunkAt(viewer.x, viewer.y);
  const absent: [ChunkKey, meters: number][] = [];
  const edges: WorldEdge[] = [];
  for (const id of chunksAround(center, preset.viewChunks + 1)) {
    const meters = distanceToChunk(id, viewer.x, viewer.y);
    const ground = groundFor(round, id, meters);
    if (ground === null) absent.push([id, meters]);
    // Ground that has just been painted stays as it was until the new paint has loaded.
    const mesh = ground && (images.useTerrain(ground.mesh.layers, meters) ? ground.mesh : round.shown?.ground.get(id));
    if (mesh) scene.ground.set(id, mesh);
    edges.push(...(ground?.edges ?? []));
    addStanding(round, scene, id, meters);
  }
  const sea = round.seaBeyond(edges);
  for (const [id, meters] of absent) if (sea && images.useTerrain(sea.layers, meters)) scene.ground.set(id, sea);
  for (const id of round.skyModels) addModel(round, scene, 'models', id, 0);
  return scene.ground.size > 0;
}

/**
 * Asks for what the viewer needs, nearest first, and returns what of it is fit to be seen. `arrived` is whether that
 * includes the place where the viewer is.
 */
export function streamScene(round: Round): { scene: Scene; arrived: boolean } {
  const { store, viewer } = round;
  const scene = createScene();
  let room: SceneRoom | undefined;
  if (isIndoors(viewer.cell)) {
    // A dungeon lies far outside its chunk's square, so it is found by the cell.
    const chunk = chunkOf(viewer);
    const interior = store.interiors.want(chunk);
    if (!interior) return { scene, arrived: false };
    room = interior.get(viewer.cell);
    addRooms(round, scene, chunk, interior, room);
  }
  const seesOutdoors = !room?.sealed || room.seenOutside;
  const hasGround = seesOutdoors && (round.tiled ? addTiles(round, scene, round.tiled) : addChunks(round, scene));
  return { scene, arrived: room ? scene.wings.has(wingOf(room.id)) : hasGround };
}
