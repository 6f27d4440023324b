import { SOURCES } from '@portalspace/catalog';
import { type AssetLibrary, download, openSource, type Session } from '@portalspace/client';
import { isSealed } from '@portalspace/mover';
import { MAP_PATH, type MapNow, type MapOverview } from '@portalspace/protocol';
import { createSourceTerrain, formatMapCoordinates, isWithin, METRE_NOTATION, type Position } from '@portalspace/space';
import { askHost } from '../host.ts';
import type { Rig } from '../cameras/rig.ts';
import { cssColor } from '../hud/colors.ts';
import type { Viewpoint } from '../viewpoint.ts';
import { type NamedPlace, rankPlaces } from './labels.ts';
import type { Extent, Spot } from './lens.ts';
import { GOLD } from './pen.ts';
import type { PlanetKit } from './planet/index.ts';
import type { Coordinates } from './targets.ts';
import { createTiles, servedTiles, type Tiles } from './tiles.ts';

/** Where the maps are centred: the avatar, or the camera while it flies or spectates. */
export interface Here {
  position: Position;
  /** The avatar's, if it is the avatar. */
  heading: number | undefined;
  /** The camera's heading. */
  gaze: number;
  inDungeon: boolean;
}

export interface Gazetteer {
  bounds: Extent;
  places: NamedPlace[];
}

/** What the two maps share. */
export interface MapKit {
  session: Session;
  tiles: Tiles;
  planet: PlanetKit | undefined;
  /** Until the gazetteer has told of the ground's. */
  extent: Extent;
  /** The world map's, in metres to a pixel, so that it opens as it was left. */
  scale?: number;
  coordinatesOf: Coordinates;
  here(): Here;
  /** Whom a route is for: the avatar, or a spectator's camera. */
  traveller(): Spot;
  /** Only a planet has an edge that is known to be the end of it. */
  isPastEdge(spot: Spot): boolean;
  /** Whether the player has the command for it. */
  mayBookmark(): Promise<boolean>;
  /** Plugins' markers. */
  goals(): { at: Position; label: string; color: string; route?: Spot[] }[];
  gazetteer(): Promise<Gazetteer>;
  now(): Promise<MapNow>;
  /** Looks down on a spot from the south. */
  viewpointOver(spot: Spot): Promise<Viewpoint>;
}

/** Metres: from the spot, and above the ground. */
const LOOKOUT = { back: 70, up: 45 };
/** While a builder shapes the ground, the tiles are asked for again this often. */
const REFRESH_MS = 2000;

export function createKit(session: Session, rig: Rig, planet?: PlanetKit): MapKit {
  const { world } = session.world.libraries;
  const library: AssetLibrary = { url: new URL('..', world.url).href, headers: world.headers, fetch: askHost };
  const read = async <Answer>(name: string): Promise<Answer> =>
    JSON.parse(new TextDecoder().decode(await download(library, `${MAP_PATH}/${name}`))) as Answer;
  const tiles = planet?.tiles ?? createTiles(servedTiles(library, session.world.bounds));
  const { minX: west, minY: south, maxX: east, maxY: north } = session.world.bounds;
  const extent = { west, south, east, north, spanMeters: planet && Infinity };
  let refreshing: ReturnType<typeof setTimeout> | undefined;
  session.on('revised', () => {
    refreshing ??= setTimeout(() => {
      refreshing = undefined;
      tiles.refresh();
    }, REFRESH_MS);
  });
  let gazetteer: Gazetteer | undefined;

  async function groundAt(x: number, y: number): Promise<number> {
    const terrain = createSourceTerrain(await openSource(session.world, SOURCES));
    await terrain.load(x, y);
    const ground = terrain.groundAt(x, y);
    return ground.ok ? ground.z : 0;
  }

  return {
    session,
    tiles,
    planet,
    extent,
    traveller: () => session.me?.position ?? rig.shot.eye,
    isPastEdge: ({ x, y }) => planet !== undefined && !isWithin(session.world.bounds, x, y),
    mayBookmark: async () => session.me !== undefined && (await session.complete('/bookmark ')).usage !== undefined,
    coordinatesOf: session.world.source.type === 'dats' ? formatMapCoordinates : METRE_NOTATION.formatMapCoordinates,
    here() {
      const me = rig.camera.mode === 'fly' ? undefined : session.me;
      const position = me?.position ?? rig.shot.eye;
      const inDungeon = isSealed(session.space, position);
      return { position, heading: me?.heading, gaze: rig.camera.aim.heading, inDungeon };
    },
    goals: () =>
      session.ui.items
        .filter((item) => item.type === 'marker')
        .map(({ at, label, color, route }) => ({
          route,
          at: session.entities.get(at.entityId ?? NaN)?.position ?? at,
          label,
          color: color === undefined ? GOLD : cssColor(color),
        })),
    async gazetteer() {
      if (gazetteer) return gazetteer;
      const { bounds, places } = await read<MapOverview>('overview');
      const ranked = rankPlaces(places);
      return (gazetteer = planet
        ? { bounds: extent, places: await planet.otherPlaces(ranked) }
        : { bounds, places: ranked });
    },
    now: () => read('now'),
    async viewpointOver({ x, y }) {
      const [z, behind] = await Promise.all([groundAt(x, y), groundAt(x, y - LOOKOUT.back)]);
      return { eye: { x, y: y - LOOKOUT.back, z: Math.max(z, behind) + LOOKOUT.up }, target: { x, y, z } };
    },
  };
}
