// What a node has ready for a world that another runs.
import { createFlatSource } from '@portalspace/flat';
import { DiskFiles } from '@portalspace/loader';
import { Runtime } from '@portalspace/runtime';
import { expect, test, vi } from 'vitest';
import { SILENCE } from '../../apps/server/src/commands/data-folder.ts';
import { Cluster } from '../span/cluster.ts';

test('a takeover loads only those chunks of a rehearsal that have changed since', async () => {
  const cluster = new Cluster();
  const [standby] = await cluster.begin([]);
  const source = (cluster.source = createFlatSource());
  const loads = vi.spyOn(source, 'loadChunk');
  const chunks = standby.node.keepChunks('hills');
  const rehearsal = new Runtime({ seed: 1, log: SILENCE, source, chunks, spawn: { x: 0, y: 0 } });
  await rehearsal.start();
  await rehearsal.close();
  const [[changed]] = loads.mock.calls.splice(0);
  standby.node.game.reloadChunks('hills', [changed]);
  await cluster.time.finish(cluster.assign('hills', standby));
  expect(loads.mock.calls.map(([key]) => key)).toEqual([changed]);
});

test('a prepared story needs no compiler, and one with another text does', async () => {
  const files = new DiskFiles();
  const story = (text: string) => ({ file: 'a.ink', texts: new Map([['a.ink', text]]), functions: {} });
  const prepared = await files.prepareInk(story('Hello.'));
  expect(await Promise.race([files.compileInk(story('Hello.')), Promise.resolve('compiling')])).toEqual(prepared);
  expect((await files.compileInk(story('Goodbye.'))).top).toContain('Goodbye.');
});
