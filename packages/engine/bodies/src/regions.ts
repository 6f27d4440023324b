import { type CollisionSpace, layerOf } from '@portalspace/mover';
import type { RigidBody } from './body.ts';
import { type Capacity, createWorld } from './jolt/world.ts';
import { Region } from './region.ts';
import type { ObstacleOptions } from './statics/obstacles.ts';

/** In one world at once. A region is 2 km of the surface, or one dungeon. */
export const REGIONS_MAX = 16;
/** Origins lie this far apart. A body may stray beyond its own square, up to where a float still resolves 0.12 mm. */
const REGION_METERS = 2048;
const REACH_METERS = 1536;

/** A region starts small, at 0.7 MB, so that a server can give each of its worlds one. */
const SMALL: Capacity = { bodies: 1024, pairs: 2048, contacts: 1024 };
const LARGE: Capacity = { bodies: 16_384, pairs: 32_768, contacts: 16_384 };
/** More than this in a small region could touch each other in more ways than it has room for. */
const SMALL_RESIDENTS_MAX = 24;

type Origin = Region['origin'];

export const reaches = (origin: Origin, { centre }: RigidBody): boolean =>
  Math.abs(centre.x - origin.x) <= REACH_METERS && Math.abs(centre.y - origin.y) <= REACH_METERS;

export const isSmall = ({ capacity }: Region): boolean => capacity === SMALL;
export const isOutgrown = (region: Region): boolean => isSmall(region) && region.residents.size > SMALL_RESIDENTS_MAX;

const nearestOrigin = ({ centre }: RigidBody): Origin => ({
  x: Math.round(centre.x / REGION_METERS) * REGION_METERS + 0,
  y: Math.round(centre.y / REGION_METERS) * REGION_METERS + 0,
});

/** The open regions of one world. */
export class Regions {
  readonly open: Region[] = [];
  readonly #space: CollisionSpace;
  readonly #options: ObstacleOptions;

  constructor(space: CollisionSpace, options: ObstacleOptions) {
    this.#space = space;
    this.#options = options;
  }

  /** The one that a body belongs in. Nothing, if that would be one more than a step may have. */
  homeOf(body: RigidBody, step: number): Region | undefined {
    const layer = layerOf(this.#space, body.position);
    const origin = body.origin && reaches(body.origin, body) ? body.origin : nearestOrigin(body);
    for (const region of this.open)
      if (region.layer === layer && region.origin.x === origin.x && region.origin.y === origin.y) return region;
    if (this.open.length >= REGIONS_MAX) {
      const unused = this.open.findLast(({ neededStep }) => neededStep < step);
      if (!unused) return undefined;
      this.close(unused);
    }
    return this.#open({ origin, layer }, SMALL, step);
  }

  /** Replaces a small region with an empty large one. */
  enlarge(region: Region): void {
    this.close(region);
    this.#open(region, LARGE, region.neededStep);
  }

  close(region: Region): void {
    region.close();
    this.open.splice(this.open.indexOf(region), 1);
  }

  #open(site: Pick<Region, 'origin' | 'layer'>, capacity: Capacity, step: number): Region | undefined {
    const world = createWorld(capacity);
    if (!world) return undefined;
    const region = new Region(this.#space, site, capacity, world, this.#options);
    region.neededStep = step;
    this.open.push(region);
    return region;
  }
}
