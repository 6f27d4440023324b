// Finds what the pointer is over, and what is under a thing.
import type { Session } from '@portalspace/client';
import {
  type CollisionSpace,
  isSealed,
  locate,
  LOWER_SPHERE_HEIGHT,
  sweepSphere,
  terrainAt,
  waterLevelAt,
} from '@portalspace/mover';
import type { BuiltPlacement } from '@portalspace/protocol';
import {
  chunkAt,
  createGroundSample,
  headingOf,
  isIndoors,
  outdoorCellAt,
  type Point,
  type Position,
  sampleGround,
} from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';
import { pointOn, type Ray, rayThrough } from '../cameras/rays.ts';
import type { BuildParts } from './gate.ts';
import type { Pixel } from './state.ts';

/** Where a placement stands. Without `z`, on the terrain. */
export type Spot = BuiltPlacement['position'];

/** Collision is loaded no further than this from the camera. Terrain is found as far as it is drawn. */
const SOLID_METERS = 160;
const TERRAIN_METERS = 2000;
/** A thing that is moved climbs this high, and drops this far. */
const CLIMB_METERS = 1;
const DROP_METERS = 200;
const ON_GROUND_METERS = 0.02;
/** Anything steeper is a wall, in front of which a thing is put. */
const FLOOR_NORMAL_Z = 0.5;
const WALL_GAP_METERS = 0.4;
const DOORWAY_PULL_METERS = 2;

/** The same space, in which these entities stop nothing. */
export function withoutEntities(space: CollisionSpace, ids: ReadonlySet<number>): CollisionSpace {
  if (ids.size === 0) return space;
  const { byTile, wide } = space.colliders;
  const kept = [...byTile].map(([tile, listed]) => [tile, listed.filter(({ key }) => !ids.has(key))] as const);
  return {
    ...space,
    colliders: { ...space.colliders, byTile: new Map(kept), wide: wide.filter(({ key }) => !ids.has(key)) },
  };
}

export class Surfaces {
  readonly #parts: BuildParts;
  readonly #session: Session;
  readonly #sample = createGroundSample();

  constructor(parts: BuildParts) {
    this.#parts = parts;
    this.#session = parts.session;
  }

  rayThrough(pixel: Pixel): Ray {
    return rayThrough(this.#parts.rig.shot, this.#parts.canvas, pixel);
  }

  groundAt(x: number, y: number): number | undefined {
    if (this.#hasStoreys(x, y)) return undefined;
    const patch = this.#parts.view.terrainOf(chunkAt(x, y) ?? -1);
    const z = patch ? sampleGround(patch, x, y, this.#sample).z : NaN;
    return Number.isNaN(z) ? (terrainAt(this.#session.space, x, y)?.z ?? this.#parts.view.tiledHeightAt(x, y)) : z;
  }

  positionOf({ x, y, z, cell }: Spot): Position {
    return { x, y, z: z ?? this.groundAt(x, y) ?? terrainAt(this.#session.space, x, y)?.z ?? 0, cell };
  }

  /** How far along a ray the terrain is, through whatever stands on it. */
  metersToTerrain(ray: Ray): number | undefined {
    if (isSealed(this.#session.space, ray.from)) return undefined;
    const isUnder = (meters: number): boolean => {
      const { x, y, z } = pointOn(ray, meters);
      return z < (this.groundAt(x, y) ?? -Infinity);
    };
    let [near, far] = [0, 1];
    while (isUnder(near) || !isUnder(far)) {
      [near, far] = [far, far + 1 + far / 50];
      if (far > TERRAIN_METERS) return undefined;
    }
    while (far - near > 1e-4) {
      if (isUnder((near + far) / 2)) far = (near + far) / 2;
      else near = (near + far) / 2;
    }
    return far;
  }

  metersToSurface(ray: Ray): number {
    const { fraction } = sweepSphere(this.#session.space, ray.from, pointOn(ray, SOLID_METERS), 0);
    return Math.min(fraction < 1 ? fraction * SOLID_METERS : Infinity, this.metersToTerrain(ray) ?? Infinity);
  }

  /** Where a thing that is aimed along a ray comes to stand. Water that is seen from above counts as a floor. */
  spotUnder(ray: Ray, space = this.#session.space): Spot | undefined {
    const spot = this.#floorUnder(ray, space);
    const level = spot && this.#waterOver(spot);
    if (level === undefined || ray.from.z <= level) return spot;
    return this.spotAt({ ...pointOn(ray, (level - ray.from.z) / ray.along[2]), z: level }, spot!.cell);
  }

  #waterOver(spot: Spot): number | undefined {
    const position = this.positionOf(spot);
    const level = waterLevelAt(this.#session.space, position);
    return level > position.z ? level : undefined;
  }

  #floorUnder(ray: Ray, space: CollisionSpace): Spot | undefined {
    const { position, normal, fraction } = sweepSphere(space, ray.from, pointOn(ray, SOLID_METERS), 0);
    const meters = this.metersToTerrain(ray);
    // A cellar lies under the terrain, so from indoors that counts only if nothing else is met.
    const isTerrainFirst = meters !== undefined && meters < fraction * SOLID_METERS && !isIndoors(position.cell);
    if (meters !== undefined && (fraction === 1 || isTerrainFirst)) {
      const { x, y } = pointOn(ray, meters);
      return { x, y, cell: outdoorCellAt(x, y) };
    }
    if (normal && normal.z >= FLOOR_NORMAL_Z) return this.spotAt(position, position.cell);
    const back = Math.max(0, fraction * SOLID_METERS - WALL_GAP_METERS);
    const before = sweepSphere(space, ray.from, pointOn(ray, back), 0).position;
    return fraction < 1 ? this.#drop(before, space) : undefined;
  }

  /** A point as a spot. `cellHint` is a cell nearby. */
  spotAt({ x, y, z }: Point, cellHint: number): Spot {
    const { space } = this.#session;
    const found = locate(space, { x, y, z: z + LOWER_SPHERE_HEIGHT }, cellHint);
    const cell = !isIndoors(found) && isSealed(space, { x, y, cell: cellHint }) ? cellHint : found;
    const isOnTerrain = !isIndoors(cell) && Math.abs(z - (this.groundAt(x, y) ?? NaN)) < ON_GROUND_METERS;
    return isOnTerrain ? { x, y, cell } : { x, y, z, cell };
  }

  /** On whatever is under a point, or a little above it, or on water that it is not under already. */
  restAt(point: Point, cellHint: number, space = this.#session.space): Spot {
    const { x, y } = point;
    const level = this.spotAt(point, cellHint);
    const floor = isIndoors(level.cell) ? point.z : Math.max(point.z, this.groundAt(x, y) ?? -Infinity);
    const z = floor + CLIMB_METERS;
    const { cell } = this.spotAt({ x, y, z: z - LOWER_SPHERE_HEIGHT }, level.cell);
    const spot =
      this.#drop({ x, y, z, cell }, space) ?? (isIndoors(cell) || this.#hasStoreys(x, y) ? level : { x, y, cell });
    const water = this.#waterOver(spot);
    return water !== undefined && point.z > water - ON_GROUND_METERS ? { ...spot, z: water } : spot;
  }

  /** The middle of the sill of a doorway near a spot, facing through it. */
  doorwayNear(spot: Spot): Spot | undefined {
    const near = this.positionOf(spot);
    let best: (Position & { heading: number }) | undefined;
    for (const { rooms } of this.#session.space.chunks.values()) {
      for (const { doorways, zone } of rooms.values()) {
        for (const { box, plane } of doorways) {
          const sill = { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2, z: box.minZ };
          const meters = metersBetween(sill, near);
          if (meters > (best ? metersBetween(best, near) : DOORWAY_PULL_METERS)) continue;
          if (Math.abs(plane.normal[2]) > 0.1 || Math.abs(sill.z - near.z) > FLOOR_NORMAL_Z) continue;
          best = { ...sill, cell: zone >>> 0, heading: headingOf(plane.normal[0], plane.normal[1]) };
        }
      }
    }
    return best;
  }

  /** A level has floors over floors, and none of them is terrain. */
  #hasStoreys(x: number, y: number): boolean {
    const chunk = this.#session.space.chunks.get(chunkAt(x, y));
    return chunk?.isBottomless === true && !chunk.ground;
  }

  #drop(from: Position, space: CollisionSpace): Spot | undefined {
    const { position, normal } = sweepSphere(space, from, { ...from, z: from.z - DROP_METERS }, 0);
    return normal && this.spotAt(position, position.cell);
  }
}
