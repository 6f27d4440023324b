import { fetchModel, libraryOfModel, type WorldInfo } from '@portalspace/client';
import { type Box, boxAround } from '@portalspace/mover';
import {
  add,
  combineRotations,
  inverseRotation,
  NO_ROTATION,
  normalizeRotation,
  type Point,
  type Quat,
  resolveModelName,
  rotate,
  rotationOfHeading,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { runJob } from '@portalspace/stage';
import type { Thing } from './state.ts';
import { type Ray, vectorOf } from '../cameras/rays.ts';
import type { Surfaces } from './surfaces.ts';

/** Stands in until a model's own has arrived, and for a model that is missing. */
const USUAL_BOX = boxAround([
  [-0.4, -0.4, 0],
  [0.4, 0.4, 1],
]);
/** Even a flat or a tiny thing can be hit. */
const MARGIN_METERS = 0.05;
/** Past this many, they are all forgotten and asked for again. */
const BOXES_MAX = 4096;

export function rotationOf({ placement: { position, traits } }: Thing): Quat {
  return combineRotations(rotationOfHeading(position.heading ?? 0), normalizeRotation(traits?.rotation ?? NO_ROTATION));
}

async function loadBox(world: WorldInfo, model: string): Promise<Box | undefined> {
  const library = libraryOfModel(world.libraries, model);
  if (!library) {
    const address = resolveModelName(model, world.bundledModels);
    const corners = address && (await runJob('bounds', world, address));
    return corners && boxAround(corners);
  }
  const { pieces, joints, center, radius } = await fetchModel(library);
  // A jointed model's vertices are not where they are drawn, so only its sphere is known.
  if (joints.length > 0) return boxAround([-1, 1].map((side) => add(center, times([0.5, 0.5, 0.9], side * radius))));
  return boxAround(
    pieces.flatMap(({ positions: at }) =>
      Array.from({ length: at.length / 3 }, (_, i): Vec3 => [at[3 * i], at[3 * i + 1], at[3 * i + 2]]),
    ),
  );
}

/** The box around each thing, by which it is picked and outlined. */
export class Bounds {
  readonly #world: WorldInfo;
  readonly #surfaces: Surfaces;
  readonly #boxes = new Map<string, Box>();

  constructor(world: WorldInfo, surfaces: Surfaces) {
    this.#world = world;
    this.#surfaces = surfaces;
  }

  /** Corner `i` is on the high side of x, y and z where bits 0, 1 and 2 of `i` are set. */
  cornersOf(thing: Thing): Point[] {
    const box = this.#boxOf(thing);
    const origin = vectorOf(this.#surfaces.positionOf(thing.placement.position));
    return Array.from({ length: 8 }, (_, i) => {
      const corner: Vec3 = [i & 1 ? box.maxX : box.minX, i & 2 ? box.maxY : box.minY, i & 4 ? box.maxZ : box.minZ];
      const [x, y, z] = add(origin, rotate(rotationOf(thing), times(corner, thing.look.scale)));
      return { x, y, z };
    });
  }

  /** The nearest thing with a model whose box the ray enters before it meets anything else. */
  pick(ray: Ray, things: Iterable<Thing>): Thing | undefined {
    let best: Thing | undefined;
    let nearest = this.#surfaces.metersToSurface(ray) + MARGIN_METERS;
    for (const thing of things) {
      const meters = thing.look.model === undefined ? Infinity : this.#metersTo(ray, thing);
      if (meters < nearest) [best, nearest] = [thing, meters];
    }
    return best;
  }

  #metersTo({ from, along }: Ray, thing: Thing): number {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this.#boxOf(thing);
    const [low, high] = [times([minX, minY, minZ], thing.look.scale), times([maxX, maxY, maxZ], thing.look.scale)];
    const turn = rotationOf(thing);
    const back = inverseRotation(turn);
    const start = rotate(back, subtract(vectorOf(from), vectorOf(this.#surfaces.positionOf(thing.placement.position))));
    const direction = rotate(back, along);
    let [enters, leaves] = [-Infinity, Infinity];
    for (let axis = 0; axis < 3; axis++) {
      const ends = [low[axis] - MARGIN_METERS, high[axis] + MARGIN_METERS].map(
        (side) => (side - start[axis]) / direction[axis],
      );
      enters = Math.max(enters, Math.min(...ends));
      leaves = Math.min(leaves, Math.max(...ends));
    }
    // One that the camera is inside would otherwise take every click.
    return enters > 0 && enters <= leaves ? enters : Infinity;
  }

  #boxOf({ look: { model } }: Thing): Box {
    if (model === undefined) return USUAL_BOX;
    if (!this.#boxes.has(model)) {
      if (this.#boxes.size >= BOXES_MAX) this.#boxes.clear();
      this.#boxes.set(model, USUAL_BOX);
      const keep = (box: Box | undefined): unknown => box && box.minX <= box.maxX && this.#boxes.set(model, box);
      void loadBox(this.#world, model).then(keep, () => undefined);
    }
    return this.#boxes.get(model)!;
  }
}
