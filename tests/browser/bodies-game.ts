import { createFlatSource } from '@portalspace/flat';
import { Runtime } from '@portalspace/runtime';
import { hashSimulation } from '@portalspace/sim';
import { NO_ROTATION } from '@portalspace/space';

/** Topples a tower of crates, in Node or in a worker. */
export async function topple() {
  const errors: string[] = [];
  const ignore = () => undefined;
  const log = { debug: ignore, info: ignore, warn: ignore, error: ({ err }: any) => errors.push(String(err)) };
  const runtime = new Runtime({ seed: 1, log, source: createFlatSource(), spawn: { x: 0, y: 0 } });
  await runtime.start();
  const look = { solid: { box: { width: 1, depth: 1, height: 1 } } };
  const body = { mass: 20, friction: 0.6, bounce: 0.2, buoyancy: 1, knock: 1 };
  const appearance = { name: '', model: 'bundled:crate', rotation: NO_ROTATION, scale: 1, look, body };
  for (let i = 0; i < 10; i++) {
    const position = { x: 9 + 0.3 * i, y: 9, z: 1.2 * i, cell: 1 };
    runtime.inbox.push({
      type: 'spawn',
      id: runtime.inbox.nextId(),
      kind: 'spawned',
      appearance,
      position,
      heading: 7 * i,
    });
  }
  runtime.sync();
  for (let tick = 0; tick < 120; tick++) {
    await runtime.streaming.idle();
    runtime.tick();
  }
  const highest = Math.max(...[...runtime.sim.physics.bodies.values()].map(({ centre }) => centre.z));
  const hash = hashSimulation(runtime.sim);
  await runtime.close();
  return { errors, highest, hash };
}
