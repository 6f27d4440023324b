import type Jolt from 'jolt-physics/wasm';
import { hasRoomFor, jolt } from './load.ts';
import { vector } from './values.ts';

/** As the mover's. */
export const GRAVITY = 9.8;
/** A body comes to rest this far inside the ground. Jolt's 2 cm shows. */
export const PENETRATION_SLOP_METERS = 0.004;

/** The ground and the shells of buildings run through cellars and rooms, so a body that is `indoors` does not meet them. */
export const Layer = { outdoorStatic: 0, static: 1, moving: 2, indoors: 3 } as const;
const LAYER_COUNT = 4;
const MEETINGS = [
  [Layer.moving, Layer.outdoorStatic],
  [Layer.moving, Layer.static],
  [Layer.moving, Layer.moving],
  [Layer.moving, Layer.indoors],
  [Layer.indoors, Layer.static],
  [Layer.indoors, Layer.indoors],
];

/** Jolt sets this much aside when a world is made, and drops whatever exceeds it without a word. */
export interface Capacity {
  bodies: number;
  pairs: number;
  contacts: number;
}

const BYTES_PER_CONTACT = 640;
/** What each world allocates for the work of a step, and what they are all given instead. */
const OWN_SCRATCH_BYTES = 10 * 1024 * 1024;
const SHARED_SCRATCH_BYTES = 24 * 1024 * 1024;
/** More than a world's own fields take. */
const BLANK_WORLD_BYTES = 1024;
let sharedScratch: number | undefined;

/** Jolt's types know these by other names than it exports. */
const heap = (): { _webidl_malloc(bytes: number): number; _webidl_free(address: number): void } => jolt as never;

/** Where `HEAPU32` holds the address of a world's scratch memory. Its size follows. */
const scratchFieldOf = (world: Jolt.JoltInterface): number => (jolt.getPointer(world.GetTempAllocator()) >> 2) + 1;

/** Worlds step one at a time and keep nothing there between steps. Sharing it takes a small world from 11 MB to under 1. */
function shareScratch(world: Jolt.JoltInterface): void {
  const field = scratchFieldOf(world);
  if (jolt.HEAPU32[field + 1] !== OWN_SCRATCH_BYTES)
    throw new Error('jolt-physics is not the version that Portalspace depends on.');
  heap()._webidl_free(jolt.HEAPU32[field]);
  sharedScratch ??= (heap()._webidl_malloc(SHARED_SCRATCH_BYTES + 64) + 63) & ~63;
  jolt.HEAPU32[field] = sharedScratch;
  jolt.HEAPU32[field + 1] = SHARED_SCRATCH_BYTES;
}

/**
 * Making a world replaces a global registry of types, which only loading saved shapes needs, and leaks the last one.
 * Destroying a world frees it. So a blank one, which holds nothing but null pointers, is destroyed after each is made.
 */
function dropRegistry(): void {
  const blank = heap()._webidl_malloc(BLANK_WORLD_BYTES);
  jolt.HEAPU8.fill(0, blank, blank + BLANK_WORLD_BYTES);
  jolt.destroy(jolt.wrapPointer(blank, jolt.JoltInterface));
}

function setLayers(settings: Jolt.JoltSettings): void {
  const pairs = new jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
  for (const [a, b] of MEETINGS) pairs.EnableCollision(a, b);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, 2);
  for (const layer of Object.values(Layer)) {
    const tree = new jolt.BroadPhaseLayer(layer < Layer.moving ? 0 : 1);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    jolt.destroy(tree);
  }
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, LAYER_COUNT);
}

/** Nothing, if the heap is full. Worlds are never reused: the ids that one gives out decide the order of its sums. */
export function createWorld({ bodies, pairs, contacts }: Capacity): Jolt.JoltInterface | undefined {
  if (!hasRoomFor(OWN_SCRATCH_BYTES + contacts * BYTES_PER_CONTACT)) return undefined;
  const settings = new jolt.JoltSettings();
  settings.mMaxBodies = bodies;
  settings.mMaxBodyPairs = pairs;
  settings.mMaxContactConstraints = contacts;
  setLayers(settings);
  const world = new jolt.JoltInterface(settings);
  jolt.destroy(settings);
  shareScratch(world);
  dropRegistry();
  const system = world.GetPhysicsSystem();
  system.SetGravity(vector(0, 0, -GRAVITY));
  const tuning = system.GetPhysicsSettings();
  tuning.mPenetrationSlop = PENETRATION_SLOP_METERS;
  system.SetPhysicsSettings(tuning);
  return world;
}

export function destroyWorld(world: Jolt.JoltInterface): void {
  jolt.HEAPU32[scratchFieldOf(world)] = 0;
  jolt.destroy(world);
}

export function destroyBody(bodies: Jolt.BodyInterface, body: Jolt.Body): void {
  bodies.RemoveBody(body.GetID());
  bodies.DestroyBody(body.GetID());
}
