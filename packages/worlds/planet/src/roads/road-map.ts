// What plugins and maps may ask about a planet's roads.
import {
  type Bounds,
  isWithin,
  metersBetween,
  type Pacer,
  type RoadArea,
  type RoadEdits,
  type RoadMap,
  type Town,
  type Work,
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

const NO_WORKS: readonly Work[] = [];
const isOnPlanet = ({ x, y }: { x: number; y: number }): boolean => isWithin(PLANET_BOUNDS, x, y);

/** It may be empty. */
const onPlanet = ({ minX, minY, maxX, maxY }: Bounds): Bounds => ({
  minX: Math.max(minX, PLANET_BOUNDS.minX),
  minY: Math.max(minY, PLANET_BOUNDS.minY),
  maxX: Math.min(maxX, PLANET_BOUNDS.maxX),
  maxY: Math.min(maxY, PLANET_BOUNDS.maxY),
});

export function createRoadMap(network: Network, furnisher: Furnisher, pace: Pacer): RoadMap {
  const revisions = new WeakMap<readonly Work[], (key: number) => Job<Revision>>();

  /** It is worked out once for each list of works. */
  function revisionOf(edits: RoadEdits | undefined): Job<Revision> {
    const works = edits?.worksOf('road') ?? NO_WORKS;
    const revise = function* (): Job<Revision> {
      return yield* Revision.of(network, yield* furnisher.readChanges(works));
    };
    if (!revisions.has(works)) revisions.set(works, remembered(1, revise));
    return revisions.get(works)!(0);
  }

  function* roadsIn(bounds: Bounds, edits: RoadEdits | undefined): Job<RoadArea['roads']> {
    const roads = yield* (yield* revisionOf(edits)).roadsIn(onPlanet(bounds));
    const near = widened(bounds, 4);
    return roads.filter(({ points }) => points.some(({ x, y }) => isWithin(near, x, y)));
  }

  function* streetsIn(bounds: Bounds, edits: RoadEdits | undefined): Job<RoadArea> {
    const area: RoadArea = { roads: yield* roadsIn(bounds, edits), pavements: [], doors: [] };
    const { removed } = yield* revisionOf(edits);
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
    async route(from, to, edits) {
      if (!isOnPlanet(from) || !isOnPlanet(to) || metersBetween(from, to) > ROUTE_METERS_MAX) return undefined;
      return runPaced(findRoute(await runPaced(revisionOf(edits), pace), from, to), pace);
    },
    roadsIn: (bounds, edits) => runPaced(roadsIn(bounds, edits), pace),
    streetsIn: (bounds, edits) => runPaced(streetsIn(bounds, edits), pace),
    townsIn: (bounds) => runPaced(townsIn(bounds), pace),
    findTown(name, near) {
      const square = isOnPlanet(near) ? squareOfName(network.country.seed, name, squareAt(near)) : undefined;
      return square === undefined ? undefined : runNow(network.townOf(square));
    },
  };
}
