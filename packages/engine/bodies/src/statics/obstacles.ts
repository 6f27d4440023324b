import {
  type CollisionSpace,
  layerOf,
  type PlacedCollider,
  type Solid,
  TICK_SECONDS,
  TILE_METERS,
  tileOf,
} from '@portalspace/mover';
import type Jolt from 'jolt-physics/wasm';
import { SPEED_MAX, speedOf } from '../body.ts';
import { jolt } from '../jolt/load.ts';
import { shapeOfSolid } from '../jolt/shapes.ts';
import { point, rotation, vector } from '../jolt/values.ts';
import { destroyBody, Layer } from '../jolt/world.ts';
import { addFixed, type Pose, poseOfSolid, type Site } from './fixed.ts';

export interface ObstacleOptions {
  /** Whether bodies meet the collider with this key. The default is that they do. They never meet a rigid body's. */
  isObstacle?(key: number): boolean;
  /** A collider is as coarse as a snapshot, and what rides on a moving one would shake. This gives its exact pose. */
  poseOf?(key: number): Pose | undefined;
  /** Counts the times that an entity has been put somewhere else at once, which must not fling what it touches. */
  warpsOf?(key: number): number;
}

interface Obstacle {
  body: Jolt.Body | undefined;
  solid: Solid;
  pose: Pose;
  warps: number;
  isMoving: boolean;
  neededStep: number;
}

const isSamePose = ({ position: a, rotation: p }: Pose, { position: b, rotation: q }: Pose): boolean =>
  a.x === b.x && a.y === b.y && a.z === b.z && p.w === q.w && p.x === q.x && p.y === q.y && p.z === q.z;

/** The solid entities near one region's awake bodies: doors, platforms and whatever builders have placed. */
export class Obstacles {
  readonly #space: CollisionSpace;
  readonly #site: Site;
  readonly #options: ObstacleOptions;
  readonly #byKey = new Map<number, Obstacle>();

  constructor(space: CollisionSpace, site: Site, options: ObstacleOptions) {
    this.#space = space;
    this.#site = site;
    this.#options = options;
  }

  get isEmpty(): boolean {
    return this.#byKey.size === 0;
  }

  /** Adds those of a square that are not here yet. */
  gather(column: number, row: number, step: number): void {
    const { byTile, wide } = this.#space.colliders;
    const listed = byTile.get(tileOf(column, row));
    if (listed) for (const collider of listed) this.#need(collider, column, row, step);
    for (const collider of wide) this.#need(collider, column, row, step);
  }

  /** Moves each to where its collider is now, and drops those that are gone or have not been needed since a step. */
  refresh(since: number): void {
    for (const [key, obstacle] of this.#byKey) {
      const solid = this.#space.colliders.byKey.get(key)?.solid;
      const isSame = solid?.shape === obstacle.solid.shape && solid.scale === obstacle.solid.scale;
      if (isSame && obstacle.neededStep >= since && this.#options.isObstacle?.(key) !== false) {
        if (this.#follow(key, obstacle, solid)) continue;
      }
      if (obstacle.body) destroyBody(this.#site.bodies, obstacle.body);
      this.#byKey.delete(key);
    }
  }

  #need(collider: PlacedCollider, column: number, row: number, step: number): void {
    if (this.#options.isObstacle?.(collider.key) === false) return;
    const [x, y] = [column * TILE_METERS, row * TILE_METERS];
    const { minX, minY, maxX, maxY } = collider.solid.box;
    if (maxX < x || minX > x + TILE_METERS || maxY < y || minY > y + TILE_METERS) return;
    const obstacle = this.#byKey.get(collider.key) ?? this.#add(collider);
    if (obstacle) obstacle.neededStep = step;
  }

  #add({ key, zone, solid }: PlacedCollider): Obstacle | undefined {
    const pose = this.#options.poseOf?.(key) ?? poseOfSolid(solid);
    if (layerOf(this.#space, { ...pose.position, cell: zone }) !== this.#site.layer) return undefined;
    const shape = shapeOfSolid(solid.shape, solid.scale);
    const body = shape && addFixed(this.#site, shape, pose, Layer.static, key);
    const obstacle = { body, solid, pose, warps: this.#options.warpsOf?.(key) ?? 0, isMoving: false, neededStep: 0 };
    this.#byKey.set(key, obstacle);
    return obstacle;
  }

  /** False if it has leapt. */
  #follow(key: number, obstacle: Obstacle, solid: Solid): boolean {
    const { body, isMoving, pose: last } = obstacle;
    const { origin, bodies } = this.#site;
    if (!body) return true;
    if ((this.#options.warpsOf?.(key) ?? 0) !== obstacle.warps) return false;
    const pose = this.#options.poseOf?.(key) ?? (solid === obstacle.solid ? last : poseOfSolid(solid));
    const { x, y, z } = pose.position;
    const meters = speedOf({ x: x - last.position.x, y: y - last.position.y, z: z - last.position.z });
    if (meters > SPEED_MAX * TICK_SECONDS) return false;
    Object.assign(obstacle, { solid, pose, isMoving: !isSamePose(pose, last) });
    if (obstacle.isMoving)
      bodies.MoveKinematic(body.GetID(), point(x - origin.x, y - origin.y, z), rotation(pose.rotation), TICK_SECONDS);
    else if (isMoving) {
      bodies.SetLinearAndAngularVelocity(body.GetID(), vector(0, 0, 0), vector(0, 0, 0));
      bodies.SetPositionAndRotation(
        body.GetID(),
        point(x - origin.x, y - origin.y, z),
        rotation(pose.rotation),
        jolt.EActivation_DontActivate,
      );
    }
    return true;
  }
}
