import { createCollisionSpace, loadCollision } from '@portalspace/mover';
import { chunkAt, chunksAround, emptyChunk, NO_MODELS, NO_ROTATION, outdoorCellAt } from '@portalspace/space';
import { type BodySpec, loadJolt, Physics, type PhysicsOptions } from '../src/index.ts';

export const CRATE: BodySpec = {
  shape: { type: 'box', centre: [0, 0, 0.5], half: [0.5, 0.5, 0.5] },
  mass: 20,
  friction: 0.6,
  bounce: 0,
  buoyancy: 1,
};
export const BALL: BodySpec = {
  ...CRATE,
  shape: { type: 'sphere', centre: [0, 0, 0.2], half: [0.2, 0.2, 0.2] },
  mass: 1,
  bounce: 0.5,
};

export const levelChunk = (key: number, waterLevel?: number) =>
  loadCollision(NO_MODELS, {
    ...emptyChunk(key),
    waterLevel,
    ground: {
      chunk: key,
      side: 8,
      heights: new Float32Array(81),
      surfaces: new Uint16Array(81),
      water: new Uint8Array(81),
      diagonals: new Uint8Array(64),
      allWater: false,
    },
  });

/** Bodies in a space, which starts without chunks. */
export async function openYard(space = createCollisionSpace(), options?: PhysicsOptions) {
  await loadJolt();
  const physics = new Physics(space, options);
  let lastId = 0;
  return {
    space,
    physics,
    async level(x: number, y: number, waterLevel?: number) {
      for (const key of chunksAround(chunkAt(x, y), 1)) space.add(await levelChunk(key, waterLevel));
    },
    drop: (spec: BodySpec, x: number, y: number, z: number, velocity = { x: 0, y: 0, z: 0 }, cell?: number) =>
      physics.add(++lastId, spec, {
        position: { x, y, z, cell: cell ?? outdoorCellAt(x, y) },
        rotation: NO_ROTATION,
        velocity,
      }),
    run(ticks: number, each?: () => void) {
      for (let tick = 0; tick < ticks; tick++) {
        physics.step();
        each?.();
      }
    },
    [Symbol.dispose]: () => physics.close(),
  };
}
