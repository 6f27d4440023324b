import { type BuildingSite, trianglesOf } from '@portalspace/buildings';
import type { Face } from '@portalspace/kit/mesh/faces';
import {
  type ChunkKey,
  createPacer,
  headingOf,
  type ModelKey,
  type ModelLibrary,
  type Pause,
  type Place,
  type RoadMap,
} from '@portalspace/space';
import type { Land } from '../land/land.ts';
import { PLANET_METERS } from '../land/shape.ts';
import { FIXTURES } from '../towns/fixtures.ts';
import { findStart, type Found, townsAround } from '../towns/start.ts';
import type { Works } from '../works.ts';
import { countryOf } from './country.ts';
import { fixtureOfModel, Furnisher } from './furnishing.ts';
import { runNow, runPaced } from './jobs.ts';
import { pointIn } from './laid.ts';
import { Network } from './network.ts';
import { createRoadMap } from './road-map.ts';

/** A planet's roads and towns. */
export interface Roads extends Works {
  map: RoadMap;
  network: Network;
  furnisher: Furnisher;
  sitesIn: (chunk: ChunkKey) => Promise<BuildingSite[]>;
  /** What one of its models shows. */
  facesOf(model: ModelKey): Promise<Face[]>;
}

/** Where people arrive in a town, along u and v from its central crossroads: on the pavement by the square. */
const ARRIVAL = { u: 18, v: 5.8 };

export function createRoads(land: Land, pause?: Pause): Roads {
  const network = new Network(countryOf(land));
  const furnisher = new Furnisher(network);
  const ownPace = createPacer(pause);

  function placeOf({ square }: Found): Place {
    const frame = runNow(network.frameOf(square));
    const { x, y, z } = pointIn(frame, ARRIVAL.u, ARRIVAL.v);
    return { x, y, z, heading: (headingOf(frame.across.x, frame.across.y) + 340) % 360 };
  }

  const models: ModelLibrary = {
    async loadCollision(model, pace) {
      const kind = fixtureOfModel(model);
      const { solid = [], column } = kind
        ? FIXTURES[kind]()
        : { solid: await runPaced(furnisher.solidOf(model), pace) };
      return { triangles: trianglesOf(solid), rounds: column ? [{ base: [0, 0, 0], rounding: 0, ...column }] : [] };
    },
    loadBounds: () => Promise.resolve(undefined),
  };

  return {
    models,
    network,
    furnisher,
    map: createRoadMap(network, furnisher, ownPace),
    worksIn: (bounds, pace, edits = []) => runPaced(furnisher.earthworksIn(bounds, edits), pace),
    furnish: (chunk, { groundEdits = [] }, pace) => runPaced(furnisher.furnish(chunk, groundEdits), pace),
    sitesIn: (chunk) => runPaced(furnisher.sitesIn(chunk), ownPace),
    async facesOf(model) {
      const kind = fixtureOfModel(model);
      return kind ? FIXTURES[kind]().faces : runPaced(furnisher.facesOf(model), ownPace);
    },
    start(given) {
      const towns = runNow(given ? townsAround(network, given) : findStart(network));
      const places = new Map(towns.map((found) => [found.town.name, placeOf(found)]));
      return { spawn: given ?? [...places.values()].at(0) ?? { x: PLANET_METERS / 2, y: PLANET_METERS / 2 }, places };
    },
  };
}
