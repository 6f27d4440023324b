import { type BuildingShell, OUTDOORS, subtract, type Vec3 } from '@portalspace/space';
import { type MeshedRoom, type RoomOpening, type SceneRoom, type Wing, wingOf } from '@portalspace/space/scene';
import { gatherActors, lookUnderLamps } from './actors.ts';
import type { Sight } from './batches.ts';
import { type Rect, touches, type Volume, volumeOf } from './camera.ts';
import type { Batch, RoomsView, Visit } from './visible.ts';
import { type Gathering, instanceOf } from './gathering.ts';
import { narrowTo, unite, type Walk, walkPortals } from './portal-walk.ts';
import { interiorAround, roomOf, type Scene } from './scene.ts';
import { gatherSprites } from './sprites.ts';

/** A building that is near enough, and loaded enough, for its rooms to be drawn. */
export interface OpenBuilding {
  shell: BuildingShell;
  entrances: SceneRoom[];
  /** To its nearest entrance. */
  meters: number;
}

/** A visit is told apart by six stencil bits, and costs several draw calls. Farther buildings stay shuttered. */
const OPEN_BUILDINGS_MAX = 32;

/** Beyond this, what is blended in a room seen from outside, such as glass, is not worth its draw call. */
const BLENDED_METERS = 40;

const metersTo = ({ center, radius }: SceneRoom, eye: Vec3): number =>
  Math.sqrt((center[0] - eye[0]) ** 2 + (center[1] - eye[1]) ** 2 + (center[2] - eye[2]) ** 2) - radius;

/** Nearest first. */
export function openBuildingsNear(scene: Scene, eye: Vec3, metersMax: number): OpenBuilding[] {
  const open: OpenBuilding[] = [];
  for (const [chunk, interior] of scene.interiors) {
    for (const shell of scene.props.get(chunk)?.buildings ?? []) {
      const entrances: SceneRoom[] = [];
      let meters = Infinity;
      for (const cell of shell.entrances) {
        const room = interior.get(cell);
        if (!room) continue;
        entrances.push(room);
        meters = Math.min(meters, metersTo(room, eye));
      }
      if (
        meters < metersMax &&
        scene.shells.has(shell.modelId) &&
        entrances.every(({ id }) => scene.wings.has(wingOf(id)))
      )
        open.push({ shell, entrances, meters });
    }
  }
  return open.toSorted((a, b) => a.meters - b.meters).slice(0, OPEN_BUILDINGS_MAX);
}

export function sightThrough({ camera, preset }: Gathering, rect: Rect): Sight {
  return { eye: camera.eye, volume: volumeOf(camera, rect), detailBias: preset.detailBias };
}

interface RoomInSight {
  id: number;
  wing: Wing;
  room: MeshedRoom;
  meters: number;
}

/** Nothing while its wing is still to come. */
function meshedOf({ scene, camera }: Gathering, outline: SceneRoom): RoomInSight | undefined {
  const { id } = outline;
  const wing = scene.wings.get(wingOf(id));
  const room = wing?.rooms.get(id);
  return wing && room && { id, wing, room, meters: metersTo(outline, camera.eye) };
}

/** A staircase or a long table may be listed in a room that is out of sight, and stand partly in one that is not. */
function roomsOverhanging(gathering: Gathering, walk: Walk, shown: Set<number>): RoomInSight[] {
  const found: RoomInSight[] = [];
  for (const { openings } of walk.rooms) {
    for (const { to } of openings) {
      if (to === OUTDOORS || shown.has(to) || found.some(({ id }) => id === to)) continue;
      const outline = roomOf(gathering.scene, to, gathering.camera.eye);
      const next = outline && meshedOf(gathering, outline);
      if (next?.room.overhangs.some((id) => shown.has(id))) found.push(next);
    }
  }
  return found;
}

function gatherBaked({ batcher, camera }: Gathering, kind: 'walls' | 'furniture', rooms: RoomInSight[]): Batch[] {
  const batches: Batch[] = [];
  for (let left = rooms; left.length > 0;) {
    const { wing, meters } = left[0];
    const sections = left.filter((it) => it.wing === wing).map(({ room }) => room[kind]);
    batches.push(...batcher.sections(wing[kind], sections, subtract(wing.origin, camera.eye), meters));
    left = left.filter((it) => it.wing !== wing);
  }
  return batches;
}

/** `rect` bounds all that the walk saw. Rooms farther than `furnishedMeters` are drawn bare. */
export function gatherRooms(gathering: Gathering, walk: Walk, rect: Rect, furnishedMeters = Infinity): RoomsView {
  const { scene, batcher, actors } = gathering;
  const sight = sightThrough(gathering, rect);
  const shown = walk.rooms.map((room) => meshedOf(gathering, room)).filter((room) => room !== undefined);
  const cells = shown.map(({ id }) => id);
  const cellSet = new Set(cells);
  const furnished = shown
    .concat(roomsOverhanging(gathering, walk, cellSet))
    .filter(({ meters }) => meters < furnishedMeters);

  for (const { room } of furnished) {
    for (const mover of room.movers) {
      const model = scene.models.get(mover.modelId);
      if (model) batcher.add(sight, model, instanceOf(gathering, mover, lookUnderLamps(room.lamps, mover.origin, 0)));
    }
  }
  const movers = batcher.flush();
  return {
    cells,
    exits: [...walk.exits.keys()],
    walls: gatherBaked(gathering, 'walls', shown),
    furniture: gatherBaked(gathering, 'furniture', furnished),
    movers,
    entities: gatherActors(batcher, sight, actors, cellSet),
    sprites: gatherSprites(batcher, sight, gathering.sprites, cellSet),
  };
}

/** Looks into a building through those of its openings that show within `views`, all of which `volume` holds. */
export function visitBuilding(
  gathering: Gathering,
  { entrances }: OpenBuilding,
  views: Rect[],
  volume: Volume,
): Visit | undefined {
  const { camera, scene, preset } = gathering;
  const starts: { cell: number; opening: RoomOpening; rect: Rect }[] = [];
  for (const { id, center, radius, openings } of entrances) {
    const { eye } = camera;
    if (!touches(volume, center[0] - eye[0], center[1] - eye[1], center[2] - eye[2], 2 * radius)) continue;
    for (const opening of openings) {
      if (opening.to !== OUTDOORS) continue;
      let rect: Rect | undefined;
      for (const view of views) {
        const part = narrowTo(camera, opening, view, 'outside');
        if (part) rect = rect ? unite(rect, part) : part;
      }
      if (rect) starts.push({ cell: id, opening, rect });
    }
  }
  const interior = starts.length > 0 && interiorAround(scene, starts[0].cell, camera.eye);
  if (!interior) return undefined;
  const rect = starts.map((start) => start.rect).reduce(unite);
  const rooms = gatherRooms(gathering, walkPortals(camera, interior, starts), rect, preset.furnitureMeters);
  for (const batch of [...rooms.walls, ...rooms.furniture]) {
    if (batch.nearestMeters > BLENDED_METERS) batch.blended = { first: 0, count: 0 };
  }
  return { ...rooms, entries: starts.map(({ opening }) => opening) };
}
