// What roads and towns put in a chunk. All its surfaces and bridges are one model, and so one draw call.
import type { BuildingSite } from '@portalspace/buildings';
import type { Face } from '@portalspace/kit/mesh/faces';
import {
  type Bounds,
  type BuiltRoads,
  CHUNK_KEY_MAX,
  CHUNK_METERS,
  type ChunkEdit,
  type ChunkKey,
  type ChunkLight,
  isWithin,
  type ModelKey,
  NO_ROTATION,
  originOf,
  OUTDOORS,
  type Placement,
  ROAD_REACH_METERS,
  type RoadWork,
  rotationOfHeading,
  worksIn,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { keyOfPlant, type Plant, PLANTS } from '../flora/plants.ts';
import { FIXTURES, LAMPLIGHT } from '../towns/fixtures.ts';
import { buildTown, type Fixture, type Townscape } from '../towns/plots.ts';
import { FIRST_WORKS_MODEL, type Furnishing, type GroundWorks } from '../works.ts';
import { bridgesOf } from './bridges.ts';
import { type Changes, createChangeReader, hashOfJson } from './changes.ts';
import { createEarthworks } from './earthworks.ts';
import { type Job, remembered } from './jobs.ts';
import type { Crossroads, Laid } from './laid.ts';
import type { Hub, Network } from './network.ts';
import { Paving } from './paving.ts';
import { diceFor } from './sites.ts';
import { overlap, widened } from './squares.ts';

/** After the fixtures' keys come one for each chunk as it was generated, and then those of chunks that have been edited. */
const FIRST_CHUNK_MODEL = 2 * FIRST_WORKS_MODEL;
const FIRST_EDITED_MODEL = 3 * FIRST_WORKS_MODEL;
const FIXTURE_KINDS = Object.keys(FIXTURES) as (keyof typeof FIXTURES)[];
/** Garden trees are smaller than wild ones. */
const TREE_SCALE = 0.85;
/** A city's takes some 600 kB. */
const TOWNSCAPES_KEPT = 16;
/** A model is asked for after the chunk that places it, so these need only outlast what is in view. */
const EDITED_KEPT = 4096;
/** A road's surface and its crossroads reach this far beyond its middle. */
const SURFACE_METERS = 16;

export const fixtureOfModel = (model: ModelKey): keyof typeof FIXTURES | undefined =>
  FIXTURE_KINDS[model - FIRST_WORKS_MODEL];

function boundsOfChunk(chunk: ChunkKey): Bounds {
  const { x, y } = originOf(chunk);
  return { minX: x, minY: y, maxX: x + CHUNK_METERS, maxY: y + CHUNK_METERS };
}

/** Less the arms whose roads are gone. Nothing, if all are. */
export function remainsOf(crossroads: Crossroads, removed: Changes['removed']): Crossroads[] {
  const arms = crossroads.arms.map((road) => (road !== undefined && removed.has(road) ? undefined : road));
  return arms.some(Boolean) ? [{ ...crossroads, arms }] : [];
}

/** What is near some bounds, after builders' changes. */
interface Vicinity extends Changes {
  hubs: Hub[];
  generated: Laid[];
}

export class Furnisher {
  readonly readChanges: (entries: BuiltRoads) => Job<Changes>;
  /** For a square that has a town. */
  readonly townscapeOf = remembered(TOWNSCAPES_KEPT, (square) => this.#buildTown(square));
  readonly #network: Network;
  readonly #edited = new LRUCache<ModelKey, { chunk: ChunkKey; edits: readonly ChunkEdit[] }>({ max: EDITED_KEPT });

  constructor(network: Network) {
    this.#network = network;
    this.readChanges = createChangeReader(network);
  }

  *earthworksIn(bounds: Bounds, edits: readonly ChunkEdit[]): Job<GroundWorks | undefined> {
    const { hubs, built, generated } = yield* this.#vicinityOf(widened(bounds, ROAD_REACH_METERS), edits);
    return createEarthworks(bounds, hubs, [built, generated]);
  }

  *sitesIn(chunk: ChunkKey): Job<BuildingSite[]> {
    const bounds = boundsOfChunk(chunk);
    const townscapes = yield* this.#townscapesIn(bounds);
    return townscapes.flatMap(({ sites }) => sites.filter(({ x, y }) => isWithin(bounds, x, y)));
  }

  *furnish(chunk: ChunkKey, edits: readonly ChunkEdit[]): Job<Furnishing> {
    const bounds = boundsOfChunk(chunk);
    const near = widened(bounds, SURFACE_METERS);
    const { hubs, built, generated } = yield* this.#vicinityOf(near, edits);
    const isPaved =
      hubs.length > 0 ||
      [...built, ...generated].some(({ road }) => road.points.some(({ x, y }) => isWithin(near, x, y)));
    if (!isPaved) return {};
    const fixtures = (yield* this.#townscapesIn(bounds))
      .flatMap((townscape) => townscape.fixtures)
      .filter(({ position }) => isWithin(bounds, position.x, position.y));
    const surfaces: Placement = {
      modelId: this.#modelOf(chunk, worksIn(edits, 'road')),
      origin: [bounds.minX, bounds.minY, 0],
      rotation: NO_ROTATION,
      scale: 1,
    };
    return {
      scenery: [surfaces, ...fixtures.map(placementOf)],
      lights: fixtures.filter(({ kind }) => kind === 'lamp').map(lightOf),
    };
  }

  /** The bridges of a chunk's model, with their decks. */
  *solidOf(model: ModelKey): Job<Face[]> {
    const { bounds, built, generated } = yield* this.#vicinityOfModel(model);
    const bridges = [...built, ...generated].map((laid) => bridgesOf(this.#network.country, laid, bounds));
    return bridges.flatMap(({ faces, decks }) => [...faces, ...decks]);
  }

  /** All that a chunk's model shows. */
  *facesOf(model: ModelKey): Job<Face[]> {
    const { bounds, hubs, built, generated, removed } = yield* this.#vicinityOfModel(model);
    const paving = new Paving(bounds);
    for (const laid of generated) paving.addRoad(laid);
    for (const [at, laid] of built.entries()) {
      const ground = createEarthworks(widened(bounds, SURFACE_METERS), hubs, [built, generated]);
      if (ground) paving.addBuilt(laid, [...generated, ...built.slice(0, at)], ground);
    }
    for (const { square, crossroads, grid } of hubs) {
      for (const each of crossroads.flatMap((whole) => remainsOf(whole, removed))) paving.addCrossroads(each);
      for (const yard of grid ? (yield* this.townscapeOf(square)).yards : []) paving.addYard(yard, grid!);
    }
    const bridges = [...built, ...generated].flatMap((laid) => bridgesOf(this.#network.country, laid, bounds).faces);
    return [...paving.faces, ...bridges];
  }

  *#vicinityOf(bounds: Bounds, edits: readonly ChunkEdit[]): Job<Vicinity> {
    const { built, removed } = yield* this.readChanges(worksIn<RoadWork>(edits, 'road'));
    return {
      removed,
      built: built.filter((laid) => overlap(laid.bounds, bounds)),
      generated: (yield* this.#network.roadsIn(bounds)).filter(({ road }) => !removed.has(road.id)),
      hubs: yield* this.#network.hubsIn(bounds),
    };
  }

  *#vicinityOfModel(model: ModelKey): Job<Vicinity & { bounds: Bounds }> {
    const { chunk, edits } = this.#edited.get(model) ?? { chunk: model - FIRST_CHUNK_MODEL, edits: [] };
    const bounds = boundsOfChunk(chunk);
    if (chunk < 0 || chunk > CHUNK_KEY_MAX) return { bounds, hubs: [], built: [], generated: [], removed: new Set() };
    return { bounds, ...(yield* this.#vicinityOf(widened(bounds, 2 * SURFACE_METERS), edits)) };
  }

  #modelOf(chunk: ChunkKey, edits: readonly ChunkEdit[]): ModelKey {
    if (edits.length === 0) return FIRST_CHUNK_MODEL + chunk;
    const model = FIRST_EDITED_MODEL + hashOfJson([chunk, edits]);
    this.#edited.set(model, { chunk, edits });
    return model;
  }

  *#townscapesIn(bounds: Bounds): Job<Townscape[]> {
    const townscapes: Townscape[] = [];
    for (const { square, town } of yield* this.#network.hubsIn(bounds))
      if (town) townscapes.push(yield* this.townscapeOf(square));
    return townscapes;
  }

  *#buildTown(square: number): Job<Townscape> {
    const { country } = this.#network;
    const { town, grid } = yield* this.#network.hubOf(square);
    return yield* buildTown(town!, grid!, country.climateAt(town!.position), diceFor(country, square, 6));
  }
}

function placementOf({ kind, position: { x, y, z }, heading }: Fixture): Placement {
  const modelId =
    kind in PLANTS ? keyOfPlant(kind as Plant) : FIRST_WORKS_MODEL + FIXTURE_KINDS.findIndex((each) => each === kind);
  return { modelId, origin: [x, y, z], rotation: rotationOfHeading(heading), scale: kind in PLANTS ? TREE_SCALE : 1 };
}

function lightOf({ position: { x, y, z } }: Fixture): ChunkLight {
  const { heightMeters, color, intensity, rangeMeters } = LAMPLIGHT;
  return { position: [x, y, z + heightMeters], cell: OUTDOORS, color: [...color], intensity, rangeMeters };
}
