import { openSession } from '@portalspace/client';
import { chunkAt, createGroundSample, sampleGround } from '@portalspace/space';
import { expect, test } from 'vitest';
import { dab, openSite } from '../build/support.ts';
import { runCli } from '../support/cli.ts';
import { gameWith } from '../support/worlds.ts';
import { clientOf, PLANET, VALLEY } from './support.ts';

test('brushes work on points 2 m apart, across chunks, and ground that is restored takes no room', async () => {
  const { world, order, rows } = await openSite({ entry: PLANET });
  const { source } = world.foundation;
  const at = { x: 192 * Math.round(VALLEY.x / 192) + 192, y: VALLEY.y };
  const [west, east] = [chunkAt(at.x - 1, at.y), chunkAt(at.x, at.y)];
  async function heightsIn(chunk: number, ...steps: number[]) {
    const patch = (await source.loadGround(chunk, world.groundEditsOf(chunk)))!;
    return steps.map((step) => sampleGround(patch, at.x + step, at.y, createGroundSample()).z);
  }
  const natural = await heightsIn(east, 0, 2);
  expect(rows.size).toBe(0);

  await order(dab(at, { tool: 'raise', meters: 3 }, { radius: 0 }));
  expect(await heightsIn(east, 0, 2)).toEqual([expect.closeTo(natural[0] + 3, 2), natural[1]]);
  expect(await heightsIn(west, 0)).toEqual(await heightsIn(east, 0));
  await order(dab(at, { tool: 'smooth' }, { radius: 6, stroke: 'two' }));
  expect((await heightsIn(east, 0))[0]).toBeLessThan(natural[0] + 0.6);
  await order(dab(at, { tool: 'flatten', meters: 470 }, { radius: 30, stroke: 'three' }));
  expect([...(await heightsIn(west, -12)), ...(await heightsIn(east, 13))]).toEqual(
    [0, 1].map(() => expect.closeTo(470, 1)),
  );
  await order(dab(at, { tool: 'paint', type: 3, scenery: 4 }, { stroke: 'four' }));

  const client = await clientOf(source.description, world);
  const own = await source.loadChunk(east, { groundEdits: world.groundEditsOf(east) });
  expect(JSON.stringify(await client.source.loadChunk(east)) === JSON.stringify(own)).toBe(true);
  const tile = await client.scene.loadTile!({ side: 8, level: 0, column: at.x / 16, row: Math.floor(at.y / 16) });
  expect(tile.mesh.lowMeters).toBeCloseTo(470, 0);

  await order({ type: 'undo' });
  await order(dab(at, { tool: 'restore' }, { stroke: 'five' }));
  expect([world.listRevised(), await heightsIn(east, 0, 2)]).toEqual([[], natural]);
  await expect(order(dab({ x: -500, y: 0 }, { tool: 'smooth' }))).rejects.toThrow('beyond the edge');
});

test('world ground answers up to the edge', async () => {
  const game = await gameWith('terra: { type: planet, seed: 7, materials: { sand: red-sand } }');
  const { stdout } = await runCli(['world', 'ground', '--world', 'terra', ...game.flags], {
    input: `${VALLEY.x + 0.5} ${VALLEY.y}\n40000000 40000000\n40000001 5\n-1 5\n`,
  });
  const { source } = await clientOf({ ...PLANET, version: 1 });
  const patch = (await source.loadGround(chunkAt(VALLEY.x, VALLEY.y)))!;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { ok: true, z: expect.closeTo(sampleGround(patch, VALLEY.x + 0.5, VALLEY.y, createGroundSample()).z, 3) },
    { ok: true, z: expect.toSatisfy((z) => z < 0) },
    { ok: false, code: 'out_of_bounds' },
    { ok: false, code: 'out_of_bounds' },
  ]);
});

test('a planet that has saves is not served with another seed', async () => {
  const game = await gameWith('terra: { type: planet, seed: 7 }');
  const server = await game.serve();
  await (await openSession(server.link, { name: 'Ada' })).close();
  await server.stop();
  await game.list('terra: { type: planet, seed: 8, sky: desert, mountains: 2 }');
  const { stderr } = await runCli(['serve', '--port', '0', '--data', game.data, ...game.flags]);
  expect(stderr).toContain('made on a planet with "seed: 7, mountains: 1", and "seed: 8, mountains: 2" would move');
});
