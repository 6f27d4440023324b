import { type BuildingShell, magnitude, OUTDOORS, subtract, type Vec3 } from '@portalspace/space';
import { type MeshedRoom, type SceneRoom, type Wing, wingOf } from '@portalspace/space/scene';
import { gatherActors, lookUnderLamps } from './actors.ts';
import type { Sight } from './batches.ts';
import { type Rect, volumeOf } from './camera.ts';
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

/** Nearest first. */
export function openBuildingsNear(scene: Scene, eye: Vec3, metersMax: number): OpenBuilding[] {
  const open: OpenBuilding[] = [];
  for (const [chunk, interior] of scene.interiors) {
    for (const shell of scene.props.get(chunk)?.buildings ?? []) {
      const entrances = shell.entrances.flatMap((cell) => interior.get(cell) ?? []);
      const meters = Math.min(...entrances.map(({ center, radius }) => magnitude(subtract(center, eye)) - radius));
      const isLoaded = scene.shells.has(shell.modelId) && entrances.every(({ id }) => scene.wings.has(wingOf(id)));
      if (meters < metersMax && isLoaded) open.push({ shell, entrances, meters });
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

/** None while its wing is still to come. */
function meshedOf({ scene, camera }: Gathering, { id, center, radius }: SceneRoom): RoomInSight[] {
  const wing = scene.wings.get(wingOf(id));
  const room = wing?.rooms.get(id);
  return wing && room ? [{ id, wing, room, meters: magnitude(subtract(center, camera.eye)) - radius }] : [];
}

/** `rect` bounds all that the walk saw. Rooms farther than `furnishedMeters` are drawn bare. */
export function gatherRooms(gathering: Gathering, walk: Walk, rect: Rect, furnishedMeters = Infinity): RoomsView {
  const { scene, camera, batcher, actors } = gathering;
  const sight = sightThrough(gathering, rect);
  const shown = walk.rooms.flatMap((room) => meshedOf(gathering, room));
  const cells = shown.map(({ id }) => id);
  // A staircase or a long table may be listed in a room that is out of sight, and stand partly in one that is not.
  const overhanging = [...new Set(walk.rooms.flatMap(({ openings }) => openings.map(({ to }) => to)))]
    .flatMap((id) => (cells.includes(id) ? [] : (roomOf(scene, id, camera.eye) ?? [])))
    .flatMap((room) => meshedOf(gathering, room))
    .filter(({ room }) => room.overhangs.some((id) => cells.includes(id)));
  const furnished = [...shown, ...overhanging].filter(({ meters }) => meters < furnishedMeters);

  for (const { room } of furnished) {
    for (const mover of room.movers) {
      const model = scene.models.get(mover.modelId);
      if (model) batcher.add(sight, model, instanceOf(gathering, mover, lookUnderLamps(room.lamps, mover.origin, 0)));
    }
  }
  const movers = batcher.flush();
  const baked = (kind: 'walls' | 'furniture', rooms: RoomInSight[]): Batch[] =>
    [...new Set(rooms.map(({ wing }) => wing))].flatMap((wing) => {
      const within = rooms.filter((it) => it.wing === wing);
      const sections = within.map(({ room }) => room[kind]);
      return batcher.sections(wing[kind], sections, subtract(wing.origin, camera.eye), within[0].meters);
    });
  return {
    cells,
    exits: [...walk.exits.keys()],
    walls: baked('walls', shown),
    furniture: baked('furniture', furnished),
    movers,
    entities: gatherActors(batcher, sight, actors, new Set(cells)),
    sprites: gatherSprites(batcher, sight, gathering.sprites, new Set(cells)),
  };
}

/** Looks into a building through those of its openings that show within `views`. */
export function visitBuilding(gathering: Gathering, { entrances }: OpenBuilding, views: Rect[]): Visit | undefined {
  const { camera, scene, preset } = gathering;
  const starts = entrances.flatMap(({ id, openings }) =>
    openings.flatMap((opening) => {
      const rects =
        opening.to === OUTDOORS ? views.flatMap((view) => narrowTo(camera, opening, view, 'outside') ?? []) : [];
      return rects.length > 0 ? [{ cell: id, opening, rect: rects.reduce(unite) }] : [];
    }),
  );
  const interior = starts.length > 0 && interiorAround(scene, starts[0].cell, camera.eye);
  if (!interior) return undefined;
  const rect = starts.map((start) => start.rect).reduce(unite);
  const rooms = gatherRooms(gathering, walkPortals(camera, interior, starts), rect, preset.furnitureMeters);
  for (const batch of [...rooms.walls, ...rooms.furniture]) {
    if (batch.nearestMeters > BLENDED_METERS) batch.blended = { first: 0, count: 0 };
  }
  return { ...rooms, entries: starts.map(({ opening }) => opening) };
}
