import type { Box } from '@portalspace/mover';
import { LRUCache } from 'lru-cache';
import { Detour, NavMesh, NavMeshParams, NavMeshQuery, Raw, statusSucceed } from 'recast-navigation';
import { buildTile } from './build-tile.ts';
import { trianglesOf } from './outline.ts';
import type { Surveyor } from './pathfinder.ts';
import { surfacesOf } from './surfaces.ts';
import { keyOfTile, type Sheet, squareOf, type Tile, TILE_METERS } from './tiles.ts';

/** About a square kilometre. Beyond it the tile that was least recently needed goes. */
const TILES_MAX = 1024;
/** Detour shares 22 bits between these and the tiles. */
const POLYGON_BITS = 11;
/** The most polygons that one search looks at. */
export const SEARCH_POLYGONS_MAX = 8192;

interface Entry extends Tile {
  /** Detour's reference; 0 if there is nowhere to stand. */
  ref: number;
  /** The world has changed since it was built. It is out of the navmesh until it is built again. */
  isStale: boolean;
}

/** The tiles of one sheet that have been needed so far. */
export class Navmesh {
  readonly query: NavMeshQuery;
  readonly #mesh = new NavMesh();
  readonly #entries = new LRUCache<number, Entry>({ max: TILES_MAX, dispose: (entry) => this.#remove(entry) });
  readonly #stale = new Set<Entry>();
  /** By the bits that a polygon's reference shares with its tile's. */
  readonly #byRef = new Map<number, Entry>();
  readonly #sheet: Sheet;
  readonly #survey: Surveyor;

  constructor(sheet: Sheet, survey: Surveyor) {
    this.#sheet = sheet;
    this.#survey = survey;
    const params = NavMeshParams.create({
      orig: { x: 0, y: 0, z: 0 },
      tileWidth: TILE_METERS,
      tileHeight: TILE_METERS,
      maxTiles: 2 * TILES_MAX,
      maxPolys: 1 << POLYGON_BITS,
    });
    this.#mesh.initTiled(params);
    Raw.destroy(params.raw);
    this.query = new NavMeshQuery(this.#mesh, { maxNodes: SEARCH_POLYGONS_MAX });
  }

  has(tile: Tile): boolean {
    return this.#entries.get(keyOfTile(tile))?.isStale === false;
  }

  get staleTiles(): Tile[] {
    return [...this.#stale];
  }

  tilesOf(polygons: number[]): Tile[] {
    return [...new Set(polygons.map((ref) => ref >>> POLYGON_BITS))].flatMap((ref) => this.#byRef.get(ref) ?? []);
  }

  /** As x, y and z of each corner, from the sheet's origin. */
  trianglesIn({ x, y }: Tile): number[] {
    return this.#entries.peek(keyOfTile({ x, y }))?.ref ? trianglesOf(this.#mesh.getTileAt(x, y, 0)!) : [];
  }

  /** If the survey fails the tile stays missing, to be tried again. */
  async build({ x, y }: Tile): Promise<void> {
    const square = squareOf(this.#sheet, { x, y });
    const area = await this.#survey(square);
    if (!area) return;
    const entry = { x, y, ref: 0, isStale: false };
    this.#entries.set(keyOfTile(entry), entry);
    const data = buildTile(surfacesOf(area, square), this.#sheet, entry);
    if (!data) return;
    const { status, tileRef } = this.#mesh.addTile(data, Detour.DT_TILE_FREE_DATA, 0);
    if (!statusSucceed(status)) return data.destroy();
    entry.ref = tileRef;
    this.#byRef.set(tileRef >>> POLYGON_BITS, entry);
  }

  forget({ minX, minY, maxX, maxY }: Box): void {
    for (const entry of this.#entries.values()) {
      const { x, y, meters } = squareOf(this.#sheet, entry);
      if (x > maxX || y > maxY || x + meters < minX || y + meters < minY) continue;
      this.#remove(entry);
      entry.isStale = true;
      this.#stale.add(entry);
    }
  }

  destroy(): void {
    this.query.destroy();
    this.#mesh.destroy();
  }

  #remove(entry: Entry): void {
    this.#stale.delete(entry);
    if (entry.ref === 0) return;
    this.#mesh.removeTile(entry.ref);
    this.#byRef.delete(entry.ref >>> POLYGON_BITS);
    entry.ref = 0;
  }
}
