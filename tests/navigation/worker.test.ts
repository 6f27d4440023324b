import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { createCollisionSpace, describeArea, SURFACE_LAYER } from '@portalspace/mover';
import { startPathfinder } from '@portalspace/nav/node';
import { expect, onTestFinished, test } from 'vitest';
import { terrainOf } from './support.ts';

test('queries outlast the worker, unless one is in hand at two deaths', async () => {
  const space = createCollisionSpace(terrainOf());
  const deaths: Error[] = [];
  let started!: Promise<Worker[]>;
  const watch = () => (started = once(process, 'worker'));
  let killsLeft = 0;
  async function survey(square: Parameters<typeof describeArea>[1]) {
    if (killsLeft-- > 0) {
      const [worker] = await started;
      void watch();
      await worker.terminate();
    }
    return describeArea(space, square, () => true);
  }
  const pathfinder = startPathfinder(survey, (error) => deaths.push(error));
  onTestFinished(() => pathfinder.close());
  async function outcomes(kills: number, y: number) {
    killsLeft = kills;
    const query = { layer: SURFACE_LAYER, from: { x: 5, y, z: 0 }, to: { x: 15, y, z: 0 }, slack: 0 };
    const results = await Promise.allSettled([pathfinder.find(query), pathfinder.find(query)]);
    return results.map((result) => (result.status === 'fulfilled' ? Math.round(result.value!.at(-3)!) : 'failed'));
  }
  void watch();
  expect(await outcomes(1, 15)).toEqual([15, 15]);
  expect(await outcomes(2, 315)).toEqual(['failed', 15]);
  expect(deaths).toHaveLength(3);
});
