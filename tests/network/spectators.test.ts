import { outdoorCellAt } from '@portalspace/space';
import { expect, test } from 'vitest';
import { startOnPlain } from '../physics/plain.ts';
import { model } from '../plugins/support.ts';

const viewAt = (x: number, y: number) => ({ x, y, z: 10, cell: outdoorCellAt(x, y) });

test('a spectator sees the placements where no player is, and one who leaps about loads only so much', async () => {
  const { network, ctx } = await startOnPlain();
  ctx.archetypes.add('statue', { traits: { model, name: 'Statue' } });
  ctx.placements.add({ key: 'statue', archetype: 'statue', position: '5000,5000' });
  const seen: string[] = [];
  const send = (frame) => seen.push(...frame.flatMap(({ type, name }) => (type === 'spawn' ? name : [])));
  const watcher = network.runtime.spectate({ send, close() {} }, viewAt(5020, 5000));
  await network.run(20);
  expect(seen).toEqual(['Statue']);

  let x = 5000;
  await network.run(200, () => watcher.receive({ type: 'view', ...viewAt((x += 100), 5000) }));
  expect(network.sim.statics.size).toBe(9 + 64);
  watcher.end('left');
  await network.run(21 * 30);
  expect(network.sim.statics.size).toBe(9);
});
