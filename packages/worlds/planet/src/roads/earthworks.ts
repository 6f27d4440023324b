// How terraces, cuttings and embankments change the ground.
import {
  type Bounds,
  clamp,
  directionOfLine,
  lerp,
  type Point,
  ROAD_REACH_METERS,
  shareAlong,
  type Spot,
} from '@portalspace/space';
import type { GroundWorks } from '../works.ts';
import type { Laid } from './laid.ts';
import type { Hub } from './network.ts';

/** Beside a road the ground is level for this far, which is more than any triangle of it spans. */
const VERGE_METERS = 3;
const SIDE = { slope: 0.55, reachMeters: 32, reachPerDepth: 2.5 };
/** An embankment's end is so many times steeper than its sides, which keeps it out of the river under a bridge. */
const END_STEEPNESS = 3;
const TERRACE_SLOPE = 0.16;
/** Ground is drawn this much lower under a road, and coarser ground by this share of its squares, so none shows through. */
const SINK = { meters: 0.08, share: 0.03, fadeMeters: 2 };
/** Nothing grows this near a road's edge, or this near a town's blocks. */
const CLEAR = { roadMeters: 4, townMeters: 28 };
/** The bounds are cut into so many bins a side, each with the stretches that reach it. */
const BINS = 12;

interface Stretch {
  a: Point;
  b: Point;
  /** The road's direction at each end. */
  atA: Spot;
  atB: Spot;
  half: number;
  reach: number;
  isBridge: boolean;
}

/** How far the ground may be from a level surface, so many metres beyond its edge. At `reach` it is free. */
function leewayAt(meters: number, slope: number, reach: number): number {
  if (meters <= 0) return 0;
  return meters >= reach
    ? Infinity
    : (slope * meters * meters) / (meters + 1.5) / (1 - (meters * meters) / (reach * reach));
}

/** It is the same all across the road, and has no step from one stretch to the next. */
function surfaceAt({ a, b, atA, atB }: Stretch, x: number, y: number): number {
  const since = (x - a.x) * atA.x + (y - a.y) * atA.y;
  const until = (b.x - x) * atB.x + (b.y - y) * atB.y;
  return lerp(a.z, b.z, since + until > 0 ? clamp(since / (since + until), -0.2, 1.2) : 0.5);
}

class Corridors {
  /** What `visit` found: the nearest stretch and how far off it is, and the heights that all those in reach allow. */
  nearest: Stretch | undefined;
  meters = 0.5;
  #least = 0.5;
  #most = 0.5;
  readonly #bounds: Bounds;
  readonly #bins: Stretch[][] = Array.from({ length: BINS * BINS }, () => []);

  constructor(bounds: Bounds, roads: Laid[]) {
    this.#bounds = bounds;
    for (const { road, bridged, depths } of roads) {
      for (let at = 0; at < bridged.length; at++) {
        const [a, b] = [road.points[at], road.points[at + 1]];
        const reach = Math.min(ROAD_REACH_METERS, SIDE.reachMeters + SIDE.reachPerDepth * depths[at]);
        const [west, east] = [Math.min(a.x, b.x) - reach, Math.max(a.x, b.x) + reach];
        const [south, north] = [Math.min(a.y, b.y) - reach, Math.max(a.y, b.y) + reach];
        if (east < bounds.minX || west > bounds.maxX || north < bounds.minY || south > bounds.maxY) continue;
        const [atA, atB] = [directionOfLine(road.points, at), directionOfLine(road.points, at + 1)];
        const stretch = { a, b, atA, atB, half: road.width / 2, reach, isBridge: bridged[at] };
        for (let column = this.#columnAt(west); column <= this.#columnAt(east); column++)
          for (let row = this.#rowAt(south); row <= this.#rowAt(north); row++)
            this.#bins[column * BINS + row].push(stretch);
      }
    }
  }

  get isEmpty(): boolean {
    return this.#bins.every((bin) => bin.length === 0);
  }

  /** Metres from the edge of the nearest road, and negative on it. */
  fromEdge(x: number, y: number): number {
    this.#visit(x, y);
    return this.nearest ? this.meters - this.nearest.half : Infinity;
  }

  shape(x: number, y: number, z: number, drawnSquareMeters: number): number {
    this.#visit(x, y);
    const { nearest } = this;
    if (!nearest) return z;
    const allowed = this.#least > this.#most ? (this.#least + this.#most) / 2 : clamp(z, this.#least, this.#most);
    const surface = surfaceAt(nearest, x, y);
    const flat = nearest.half + VERGE_METERS;
    const leeway = leewayAt(this.meters - flat, SIDE.slope, nearest.reach - flat);
    const shaped = clamp(allowed, nearest.isBridge ? -Infinity : surface - leeway, surface + leeway);
    if (drawnSquareMeters === 0) return shaped;
    const beyond = this.meters - Math.max(flat, nearest.half + Math.SQRT2 * drawnSquareMeters);
    const under = Math.min(shaped, surface - sinkOf(drawnSquareMeters));
    return lerp(under, shaped, clamp(beyond / SINK.fadeMeters, 0, 1));
  }

  #visit(x: number, y: number): void {
    this.nearest = undefined;
    this.meters = this.#most = Infinity;
    this.#least = -Infinity;
    for (const stretch of this.#bins[this.#columnAt(x) * BINS + this.#rowAt(y)]) {
      const { a, b, atA, atB, half, reach } = stretch;
      const share = shareAlong(a, b, x, y);
      const east = x - lerp(a.x, b.x, share);
      const north = y - lerp(a.y, b.y, share);
      const meters = Math.sqrt(east * east + north * north);
      if (meters >= reach) continue;
      const z = lerp(a.z, b.z, share);
      const flat = half + VERGE_METERS;
      const leeway = leewayAt(meters - flat, SIDE.slope, reach - flat);
      this.#most = Math.min(this.#most, z + leeway);
      if (!stretch.isBridge && z - leeway > this.#least) {
        const past = share === 0 ? east * atA.x + north * atA.y : share === 1 ? east * atB.x + north * atB.y : 0;
        const stretched = Math.sqrt(meters * meters + (END_STEEPNESS * END_STEEPNESS - 1) * past * past);
        this.#least = Math.max(this.#least, z - leewayAt(stretched - flat, SIDE.slope, reach - flat));
      }
      if (meters >= this.meters) continue;
      this.meters = meters;
      this.nearest = stretch;
    }
  }

  #columnAt(x: number): number {
    const { minX, maxX } = this.#bounds;
    return clamp(Math.floor((BINS * (x - minX)) / (maxX - minX)) || 0, 0, BINS - 1);
  }

  #rowAt(y: number): number {
    const { minY, maxY } = this.#bounds;
    return clamp(Math.floor((BINS * (y - minY)) / (maxY - minY)) || 0, 0, BINS - 1);
  }
}

const sinkOf = (drawnSquareMeters: number): number =>
  drawnSquareMeters > 0 ? Math.max(SINK.meters, SINK.share * drawnSquareMeters) : 0;

/** The ground as the towns' terraces leave it. */
export function onTerraces(hubs: Hub[], x: number, y: number, naturalZ: number, sink = 0): number {
  let z = naturalZ;
  for (const { town } of hubs) {
    if (!town) continue;
    const east = x - town.position.x;
    const north = y - town.position.y;
    const leeway = leewayAt(Math.sqrt(east * east + north * north) - town.radius, TERRACE_SLOPE, ROAD_REACH_METERS);
    z = clamp(z, town.position.z - sink - leeway, town.position.z - sink + leeway);
  }
  return z;
}

function isBuiltUp({ grid }: Hub, x: number, y: number): boolean {
  for (let corner = 0; grid && corner < 4; corner++) {
    const [du, dv] = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1];
    if (grid.hasBlock(...grid.cellAt(x, y, du * CLEAR.townMeters, dv * CLEAR.townMeters))) return true;
  }
  return false;
}

/** Each layer of roads shapes what the one before has left, so the last has its way. Nothing, if none reaches the bounds. */
export function createEarthworks(bounds: Bounds, hubs: Hub[], layers: Laid[][]): GroundWorks | undefined {
  const towns = hubs.filter(({ town }) => town);
  const corridors = layers.map((roads) => new Corridors(bounds, roads)).filter(({ isEmpty }) => !isEmpty);
  if (towns.length + corridors.length === 0) return undefined;
  const fromEdge = (x: number, y: number): number =>
    corridors.reduce((least, layer) => Math.min(least, layer.fromEdge(x, y)), Infinity);
  return {
    shape(x, y, naturalZ, drawnSquareMeters) {
      let z = onTerraces(towns, x, y, naturalZ, sinkOf(drawnSquareMeters));
      for (const layer of corridors) z = layer.shape(x, y, z, drawnSquareMeters);
      return z;
    },
    isClear: (x, y) => towns.some((hub) => isBuiltUp(hub, x, y)) || fromEdge(x, y) < CLEAR.roadMeters,
    paved: (x, y) => clamp(1 - fromEdge(x, y) / VERGE_METERS, 0, 1),
  };
}
