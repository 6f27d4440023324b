import { createPacer, type ModelKey, type ModelLibrary, type Pacer, type Pause } from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { type Box, boxAround } from '../box.ts';
import { buildShape, type Shape } from './shape.ts';

/** For each library. Beyond it the shape that was used longest ago is dropped, to be built again if it is needed. */
const KEPT_BYTES_MAX = 16 * 1024 * 1024;
/** About what a `Round` or a box takes, and so does the rest of a shape beside its arrays. */
const OBJECT_BYTES = 200;

const kept = new WeakMap<ModelLibrary, LRUCache<string, { value: unknown }>>();

async function keep<T>(
  library: ModelLibrary,
  key: string,
  make: () => Promise<T>,
  bytesOf: (value: T) => number,
): Promise<T> {
  const cache = kept.get(library) ?? new LRUCache({ maxSize: KEPT_BYTES_MAX });
  kept.set(library, cache);
  const known = cache.get(key);
  if (known) return known.value as T;
  const value = await make();
  cache.set(key, { value }, { size: OBJECT_BYTES + bytesOf(value) });
  return value;
}

const bytesOfShape = (shape: Shape | undefined): number =>
  shape ? shape.triangles.byteLength + shape.tree.byteLength + OBJECT_BYTES * shape.rounds.length : 0;

/** It may be empty: a room with no walls is still a room. */
export function shapeOfRoom(library: ModelLibrary, model: ModelKey, pace: Pacer): Promise<Shape | undefined> {
  async function make(): Promise<Shape | undefined> {
    const geometry = await library.loadCollision(model, pace);
    return geometry && buildShape(geometry.triangles, geometry.rounds, pace);
  }
  return keep(library, `shape ${model}`, make, bytesOfShape);
}

export async function shapeOfModel(library: ModelLibrary, model: ModelKey, pace: Pacer): Promise<Shape | undefined> {
  const shape = await shapeOfRoom(library, model, pace);
  return shape && shape.triangles.length + shape.rounds.length > 0 ? shape : undefined;
}

/** What a model collides with, for `setCollider`. One that is not solid has no shape. */
export function loadShape(library: ModelLibrary, model: ModelKey, pause?: Pause): Promise<Shape | undefined> {
  return shapeOfModel(library, model, createPacer(pause));
}

/** The box around a model as it is drawn at rest. */
export function loadBounds(library: ModelLibrary, model: ModelKey): Promise<Box | undefined> {
  async function make(): Promise<Box | undefined> {
    const corners = await library.loadBounds(model);
    return corners && boxAround(corners);
  }
  return keep(library, `bounds ${model}`, make, () => 0);
}
