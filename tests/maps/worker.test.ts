import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { MapTiles } from '@portalspace/map-tiles';
import { openDatFolder } from '@portalspace/dats/node';
import { expect, onTestFinished, test } from 'vitest';
import { MAP_WORKER } from '../../apps/server/src/installation.ts';
import { FIXTURE } from '../support/fixture.ts';

async function openAtlas(revision?: string) {
  const folder = await openDatFolder(FIXTURE);
  await folder.close();
  const world = { entry: { type: 'dats', folder: FIXTURE }, fileRevision: revision ?? folder.revision } as const;
  const mapTiles = new MapTiles({ worker: MAP_WORKER, world, places: new Map() });
  onTestFinished(() => mapTiles.close());
  return (x: number, id = 'Ada') => mapTiles.tile({ level: 0, x, y: 0 }, { id, isWaiting: () => true });
}

const nextWorker = async () => (await once(process, 'worker'))[0] as Worker;

test('a worker that ends without an error, at work or at rest, is replaced', async () => {
  const tile = await openAtlas();
  const first = tile(1);
  const started = await nextWorker();
  const replacement = nextWorker();
  await started.terminate();
  expect(await first).toBeDefined();
  await (await replacement).terminate();
  expect(await tile(2)).toBeDefined();
});

test('the map is not drawn from dats other than those that are served', async () => {
  const tile = await openAtlas('0123456789abcdef');
  await expect(tile(1)).rejects.toThrow('have changed. Restart the server');
});

test('viewers take turns', async () => {
  const tile = await openAtlas();
  const order: string[] = [];
  await Promise.all(['Bob', 'Bob', 'Bob', 'Ada'].map((id, x) => tile(x, id).then(() => order.push(id))));
  expect(order).toEqual(['Bob', 'Ada', 'Bob', 'Bob']);
});
