// What plugins and maps may ask about a planet's roads.
import {
  type Bounds,
  type BuiltRoads,
  isWithin,
  metersBetween,
  type Pacer,
  type RoadArea,
  type RoadMap,
  type Town,
} from '@portalspace/space';
import { PLANET_BOUNDS } from '../land/shape.ts';
import { pavementsOfCrossroads, pavementsOfStreet } from '../towns/kerbs.ts';
import { squareOfName } from '../towns/names.ts';
import { type Furnisher, remainsOf } from './furnishing.ts';
import { type Job, remembered, runNow, runPaced } from './jobs.ts';
import type { Network } from './network.ts';
import { Revision } from './revision.ts';
import { findRoute, ROUTE_METERS_MAX } from './route.ts';
import { squareAt, squaresWithin, widened } from './squares.ts';

const isOnPlanet = ({ x, y }: { x: number; y: number }): boolean => isWithin(PLANET_BOUNDS, x, y);

/** It may be empty. */
export const onPlanet = ({ minX, minY, maxX, maxY }: Bounds): Bounds => ({
  minX: Math.max(minX, PLANET_BOUNDS.minX),
  minY: Math.max(minY, PLANET_BOUNDS.minY),
  maxX: Math.min(maxX, PLANET_BOUNDS.maxX),
  maxY: Math.min(maxY, PLANET_BOUNDS.maxY),
});

export function createRoadMap(network: Network, furnisher: Furnisher, pace: Pacer): RoadMap {
  let latest: { built: BuiltRoads; revision: (key: number) => Job<Revision> } | undefined;

  /** It is worked out again only after a change. */
  function revisionOf(built: BuiltRoads = []): Job<Revision> {
    if (latest?.built.length !== built.length || latest.built.some((road, at) => road !== built[at])) {
      const revision = remembered(1, function* () {
        return yield* Revision.of(network, yield* furnisher.readChanges(built));
      });
      latest = { built, revision };
    }
    return latest.revision(0);
  }

  function* roadsIn(bounds: Bounds, built?: BuiltRoads): Job<RoadArea['roads']> {
    const roads = yield* (yield* revisionOf(built)).roadsIn(onPlanet(bounds));
    const near = widened(bounds, 4);
    return roads.filter(({ points }) => points.some(({ x, y }) => isWithin(near, x, y)));
  }

  function* streetsIn(bounds: Bounds, built?: BuiltRoads): Job<RoadArea> {
    const area: RoadArea = { roads: yield* roadsIn(bounds, built), pavements: [], doors: [] };
    const { removed } = yield* revisionOf(built);
    for (const { square, grid, crossroads } of yield* network.hubsIn(onPlanet(bounds))) {
      if (!grid) continue;
      area.pavements.push(
        ...[...grid.streets.values()].filter(({ road }) => !removed.has(road.id)).flatMap(pavementsOfStreet),
        ...crossroads.flatMap((whole) => remainsOf(whole, removed)).flatMap(pavementsOfCrossroads),
      );
      yield 500;
      area.doors.push(...(yield* furnisher.townscapeOf(square)).doors.filter(({ road }) => !removed.has(road)));
    }
    return area;
  }

  function* townsIn(bounds: Bounds): Job<Town[]> {
    const towns: Town[] = [];
    for (const square of squaresWithin(onPlanet(bounds))) {
      const town = yield* network.townOf(square);
      if (town && isWithin(bounds, town.position.x, town.position.y)) towns.push(town);
      yield 1;
    }
    return towns;
  }

  return {
    async route(from, to, built) {
      if (!isOnPlanet(from) || !isOnPlanet(to) || metersBetween(from, to) > ROUTE_METERS_MAX) return undefined;
      return runPaced(findRoute(await runPaced(revisionOf(built), pace), from, to), pace);
    },
    roadsIn: (bounds, built) => runPaced(roadsIn(bounds, built), pace),
    streetsIn: (bounds, built) => runPaced(streetsIn(bounds, built), pace),
    townsIn: (bounds) => runPaced(townsIn(bounds), pace),
    findTown(name, near) {
      const square = isOnPlanet(near) ? squareOfName(network.country.seed, name, squareAt(near)) : undefined;
      return square === undefined ? undefined : runNow(network.townOf(square));
    },
  };
}
