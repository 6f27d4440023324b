import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chunkAt } from '@portalspace/space';
import { connect } from 'portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../browser/playing.ts';
import { openSite, outdoors, place, thing } from '../build/support.ts';
import { colorOnMap } from '../maps/support.ts';
import { gameWith } from '../support/worlds.ts';
import { levelFile, writeLevel } from './support.ts';

test('a save changes the running world, its entities and its map, and a broken save keeps them', async () => {
  const game = await gameWith('arena: { type: level, file: arena.glb }');
  const file = join(game.folder, 'arena.glb');
  const save = (top: number, color: number[]) =>
    writeLevel(file, (level) => {
      level.box('Floor', [-20, -20, -9], [20, 20, top], level.material(color));
      level.box('Wall', [-20, 3, top], [20, 4, top + 3]);
      level.empty('spawn', [0, 0, top]);
      level.empty('Sign', [-3, 0, top], { archetype: 'prop', 'traits.name': 'Sign' });
    });
  await save(0, [1, 0, 0, 1]);
  const server = await game.serve();
  const bot = await connect(server.link, { name: 'Ada' });
  onTestFinished(() => bot.close());
  const signs = () =>
    [...bot.entities.values()].flatMap(({ name, position }) => (name === 'Sign' ? Math.round(position.z) : []));
  async function brightestOnMap() {
    const color = await colorOnMap((path) => fetch(`${server.url}/assets/map/${path}`), 0, 10, 10);
    return color.indexOf(Math.max(...color));
  }
  await eventually(signs).toEqual([0]);
  expect(await brightestOnMap()).toBe(0);

  await writeFile(file, (await readFile(file)).subarray(0, 500));
  await eventually(() => server.logs()).toMatch(
    /arena.glb cannot be used: it is cut short.* keeps the level that it has/,
  );
  bot.setInput({ forward: 1, heading: 0 });
  await eventually(() => bot.me.position).toMatchObject({ y: expect.closeTo(2.52, 1), z: expect.closeTo(0, 1) });
  bot.setInput({});

  await save(1, [0, 1, 0, 1]);
  await eventually(() => bot.me.position.z).toBeCloseTo(1, 1);
  await eventually(signs).toEqual([1]);
  expect(await brightestOnMap()).toBe(1);
});

test('builders place things on any storey, and without a height on the top one', async () => {
  const file = await levelFile((level) => {
    level.floor();
    level.box('Balcony', [0, 0, 3], [9, 9, 3.5]);
  });
  const site = await openSite({ entry: { type: 'level', file } });
  await site.order(place(undefined, thing('under', { position: outdoors(4, 4, { z: 0 }) })));
  await site.order(place(undefined, thing('upon', { position: outdoors(5, 5) })));
  expect((await site.world.load(chunkAt(4, 4))).map(({ position }) => position.z)).toEqual([0, 3.5]);
});
