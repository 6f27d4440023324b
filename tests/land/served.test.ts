import { join } from 'node:path';
import { SOURCES } from '@portalspace/catalog';
import { openEntry } from '@portalspace/catalog/node';
import { importScene } from '@portalspace/catalog/scenes';
import { withEditFiles } from '@portalspace/edits';
import { chunkAt, createGroundSample, sampleGround } from '@portalspace/space';
import { daylightAt } from '@portalspace/space/scene';
import { expect, test } from 'vitest';
import { dab, openSite } from '../build/support.ts';
import { runCli } from '../support/cli.ts';
import { gameWith } from '../support/worlds.ts';
import { greysFile, writeGreys } from './maps.ts';

/** A client's view of a world, with no link between them. */
async function clientOf(entry, built?) {
  const opened = await openEntry(entry);
  const files = built ? withEditFiles(opened.files!, built) : opened.files!;
  const revisions = new Map(built?.listRevised().map((chunk) => [chunk, built.revisionOf(chunk)]));
  const assets: any = { fetchFile: (name) => files.read(name), revisions };
  const description = JSON.parse(JSON.stringify(opened.source.description));
  const scene = await (await importScene(description))(assets, {} as any);
  return { server: opened.source, source: await SOURCES.openSource(description, assets), scene };
}

test.each(['flat', 'heightmap'])(
  'brushes shape a %s world, and a client has the same chunks to the bit',
  async (type) => {
    const hills = { file: await greysFile(5, 5, (x, y) => 3000 * x + 500 * y * y), size: 700, heights: [0, 50] };
    const entry = { type, ...(type === 'heightmap' && hills) };
    const { world, order } = await openSite({ entry });
    const [middle, chunk] = [{ x: 192, y: 240 }, chunkAt(200, 240)];
    await order(dab(middle, { tool: 'flatten', meters: 8 }));
    await order(dab(middle, { tool: 'raise', meters: 2 }, { radius: 0 }));
    await order(dab(middle, { tool: 'paint', type: 1, scenery: 3 }));
    const { server, source } = await clientOf(entry, world);
    const own = await server.loadChunk(chunk, { groundEdits: world.groundEditsOf(chunk) });
    expect(await source.loadChunk(chunk)).toEqual(own);
    expect(own.scenery.length).toBeGreaterThan(20);
    const heightAt = async (x, y, key = chunkAt(x, y)) =>
      sampleGround((await source.loadGround(key))!, x, y, createGroundSample()).z;
    expect([await heightAt(192, 240), await heightAt(216, 264)]).toEqual([expect.closeTo(10, 0), expect.closeTo(8, 0)]);
    expect(await heightAt(192, 250, chunkAt(190, 250))).toBeCloseTo(await heightAt(192, 250), 1);
  },
);

test('far ground takes a small share of the triangles of near ground, and a sea goes on beyond the edge', async () => {
  const { scene } = await clientOf({ type: 'heightmap', file: await greysFile(400, 400, (x) => 100 * x), sea: 3 });
  const [near, far] = await Promise.all([0, undefined].map((level) => scene.loadGround(chunkAt(200, 200), level)));
  expect(far!.mesh.indices.length).toBeLessThan(near!.mesh.indices.length / 40);
  expect((await scene.loadGround(chunkAt(-900, 0)))!.mesh).toMatchObject({ sheets: [{ mesh: { highMeters: 3 } }] });
});

test('each sky has its own light, and fog ends where it is told to', async () => {
  const noonOf = async (keys) => daylightAt((await clientOf({ type: 'flat', ...keys })).scene.environment.sky, 0, 0.5);
  const skies = await Promise.all(['clear', 'overcast', 'desert', 'alien', '#f00'].map((sky) => noonOf({ sky })));
  expect(new Set(skies.map(({ fogColor }) => fogColor.join())).size).toBe(5);
  expect(skies[4].fogColor).toEqual([1, 0, 0]);
  expect([(await noonOf({ fog: 80 })).fog?.farMeters, (await noonOf({ fog: false })).fog]).toEqual([80, undefined]);
});

test('world ground answers for any world in the settings', async () => {
  const game = await gameWith(
    'lobby: { type: flat }\n  hills: { type: heightmap, file: hills.png, size: 384, heights: [0, 120] }',
  );
  await writeGreys(join(game.folder, 'hills.png'), 2, 2, (x, y) => 65_535 * x * y);
  const { stdout } = await runCli(['world', 'ground', '--world', 'hills', ...game.flags], {
    input: '0 0\n384 384\n385 0\n',
  });
  expect(stdout).toBe('{"ok":true,"z":0}\n{"ok":true,"z":120}\n{"ok":false,"code":"out_of_bounds"}\n');
});
