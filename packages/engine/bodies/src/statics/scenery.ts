import {
  type Box,
  type ChunkCollision,
  type CollisionSpace,
  layerOf,
  OVERHANG_METERS,
  overlaps,
  type Shape,
  type Solid,
  SURFACE_LAYER,
  TILE_METERS,
  tileOf,
} from '@portalspace/mover';
import { CHUNK_METERS, chunkAlong, chunkAt, type ChunkKey, chunkKey, NO_ROTATION } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import { shapeOfMesh, shapeOfSolid } from '../jolt/shapes.ts';
import { destroyBody, Layer } from '../jolt/world.ts';
import { addFixed, poseOfSolid, type Site } from './fixed.ts';
import { meshTile, tileMetersOf } from './ground.ts';

export type Doorway = ChunkCollision['entrances'][number];

export interface Square {
  /** Nothing may move into one that is not. */
  isLoaded: boolean;
  neededPass: number;
  /** Its place among the squares that the pass needed. */
  order: number;
  neededStep: number;
  /** The ways from the outdoors into rooms. */
  entrances: Doorway[];
  fixtures: Fixture[];
}

interface Fixture {
  body: Jolt.Body | undefined;
  neededStep: number;
}

const NO_DOORWAYS: readonly Doorway[] = [];
const OVERHANG_SQUARES = OVERHANG_METERS / TILE_METERS;
const CHUNK_SQUARES = CHUNK_METERS / TILE_METERS;

const shapeNumbers = new WeakMap<Shape, number>();
let shapeCount = 0;

/** Neighbouring chunks each have a `Solid` for a piece of a level that lies in both. */
function nameOf({ shape, matrix }: Solid): string {
  if (!shapeNumbers.has(shape)) shapeNumbers.set(shape, shapeCount++);
  return `${shapeNumbers.get(shape)} ${matrix.join()}`;
}

/** The ground, buildings, scenery and rooms of one region, in Jolt only for the squares that awake bodies are near. */
export class Scenery {
  readonly #space: CollisionSpace;
  readonly #site: Site;
  readonly #squares = new Map<number, Square>();
  readonly #fixtures = new Map<string, Fixture>();
  /** What each chunk was when it was read. */
  readonly #chunks = new Map<ChunkKey, ChunkCollision | undefined>();
  /** Some of a `Terrain` was missing, and nothing says when that arrives. */
  #isPartial = false;
  /** Whether any square so far has had more than ground. Until one has, none need be looked up for that. */
  #isBuiltOn = false;

  constructor(space: CollisionSpace, site: Site) {
    this.#space = space;
    this.#site = site;
  }

  /** Starts afresh if a chunk has come, gone or been edited. */
  refresh(): void {
    let isStale = false;
    for (const [key, chunk] of this.#chunks) isStale ||= this.#space.chunks.get(key) !== chunk;
    if (isStale) this.#clear();
  }

  squareAt(column: number, row: number): Square {
    const key = tileOf(column, row);
    let square = this.#squares.get(key);
    if (square) return square;
    square = this.#build(column, row);
    this.#squares.set(key, square);
    this.#isBuiltOn ||= square.entrances.length > 0 || this.#hasSolids(square);
    return square;
  }

  /** Nothing, for a square that nothing has needed. */
  knownAt(column: number, row: number): Square | undefined {
    return this.#squares.get(tileOf(column, row));
  }

  /** None, for a square that nothing has needed. */
  entrancesAt(column: number, row: number): readonly Doorway[] {
    return (this.#isBuiltOn && this.knownAt(column, row)?.entrances) || NO_DOORWAYS;
  }

  /** Whether there is more than ground. */
  hasSolidsAt(column: number, row: number): boolean {
    const square = this.#isBuiltOn && this.knownAt(column, row);
    return square ? this.#hasSolids(square) : false;
  }

  /** Drops what has not been needed since a step. */
  sweep(since: number): void {
    if (this.#isPartial) return this.#clear();
    for (const [key, { neededStep, fixtures }] of this.#squares) {
      if (neededStep < since) this.#squares.delete(key);
      else for (const fixture of fixtures) fixture.neededStep = since;
    }
    for (const [name, { body, neededStep }] of this.#fixtures) {
      if (neededStep === since) continue;
      if (body) destroyBody(this.#site.bodies, body);
      this.#fixtures.delete(name);
    }
  }

  #hasSolids({ fixtures }: Square): boolean {
    return fixtures.length > (this.#site.layer === SURFACE_LAYER ? 1 : 0);
  }

  #clear(): void {
    for (const { body } of this.#fixtures.values()) if (body) destroyBody(this.#site.bodies, body);
    for (const known of [this.#fixtures, this.#squares, this.#chunks]) known.clear();
    this.#isPartial = this.#isBuiltOn = false;
  }

  readonly #read = (key: ChunkKey): ChunkCollision | undefined => {
    const chunk = this.#space.chunks.get(key);
    this.#chunks.set(key, chunk);
    return chunk;
  };

  #build(column: number, row: number): Square {
    const [x, y] = [column * TILE_METERS, row * TILE_METERS];
    const [maxX, maxY] = [x + TILE_METERS, y + TILE_METERS];
    const box = { minX: x, minY: y, minZ: -Infinity, maxX, maxY, maxZ: Infinity };
    const { layer } = this.#site;
    const square: Square = {
      isLoaded: this.#isLoaded(x, y),
      neededPass: -1,
      order: -1,
      neededStep: -1,
      entrances: [],
      fixtures: [],
    };
    if (!square.isLoaded) return square;
    if (layer !== SURFACE_LAYER) {
      this.#addRooms(square, this.#read(layer)!, box);
      return square;
    }
    const tile = tileMetersOf(this.#space, this.#read(chunkAt(x, y))?.ground);
    this.#addGround(square, Math.floor(x / tile) * tile, Math.floor(y / tile) * tile);
    for (let east = chunkAlong(x - OVERHANG_METERS); east <= chunkAlong(x + OVERHANG_METERS); east++) {
      for (let north = chunkAlong(y - OVERHANG_METERS); north <= chunkAlong(y + OVERHANG_METERS); north++) {
        const chunk = this.#read(chunkKey(east, north));
        if (!chunk) continue;
        const [i, j] = [
          column - east * CHUNK_SQUARES + OVERHANG_SQUARES,
          row - north * CHUNK_SQUARES + OVERHANG_SQUARES,
        ];
        const contents = chunk.squares[i * (CHUNK_SQUARES + 2 * OVERHANG_SQUARES) + j];
        for (const solid of contents?.solids ?? []) this.#addSolid(square, solid, Layer.outdoorStatic);
        square.entrances.push(...(contents?.doorways ?? []));
        if (chunk.entrances.length > 0) this.#addRooms(square, chunk, box);
      }
    }
    return square;
  }

  #isLoaded(x: number, y: number): boolean {
    const { terrain } = this.#space;
    const { layer } = this.#site;
    if (layer !== SURFACE_LAYER) return this.#read(layer) !== undefined;
    if (!terrain) return this.#read(chunkAt(x, y)) !== undefined;
    const ground = terrain.groundAt(x + TILE_METERS / 2, y + TILE_METERS / 2);
    if (ground.ok || ground.code !== 'not_loaded') return true;
    this.#isPartial = true;
    return false;
  }

  #addGround(square: Square, x: number, y: number): void {
    this.#add(square, `ground ${x},${y}`, () => {
      const { corners, isWhole } = meshTile(this.#space, this.#read, x, y);
      this.#isPartial ||= !isWhole;
      const shape = shapeOfMesh(corners);
      const pose = { position: { x, y, z: 0 }, rotation: NO_ROTATION };
      return shape && addFixed(this.#site, shape, pose, Layer.outdoorStatic);
    });
  }

  #addRooms(square: Square, { rooms }: ChunkCollision, column: Box): void {
    for (const { box, zone, solids } of rooms.values()) {
      if (!overlaps(box, column)) continue;
      if (layerOf(this.#space, { x: column.minX, y: column.minY, cell: zone }) !== this.#site.layer) continue;
      for (const solid of solids) if (overlaps(solid.box, column)) this.#addSolid(square, solid, Layer.static);
    }
  }

  #addSolid(square: Square, solid: Solid, layer: number): void {
    this.#add(square, `${layer} ${nameOf(solid)}`, () => {
      const shape = shapeOfSolid(solid.shape, solid.scale);
      return shape && addFixed(this.#site, shape, poseOfSolid(solid), layer);
    });
  }

  #add(square: Square, name: string, make: () => Jolt.Body | undefined): void {
    if (!this.#fixtures.has(name)) this.#fixtures.set(name, { body: make(), neededStep: NaN });
    square.fixtures.push(this.#fixtures.get(name)!);
  }
}
