import type { PluginContext, StoredPlacement } from 'portalspace';
import { expect, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { DUNGEON, errorsIn, GREEN, model, plugin, startWorld } from './support.ts';

const green = { ...GREEN, cell: 0xa9b4001c, heading: 90 };
const STORED: StoredPlacement[] = [
  { key: 'statue', archetype: 'sign', position: green, props: { text: 'town' }, traits: { model, scale: 2 } },
  { key: 'bad', archetype: 'sign', position: green },
  { key: 'deep', archetype: 'sign', position: DUNGEON, props: { text: 'deep' } },
];
const placements = {
  load: async (landblock: number) => STORED.filter(({ position }) => position.cell >>> 16 === landblock),
};
const signs = plugin('signs', (ctx: PluginContext) =>
  ctx.archetypes.add('sign', { props: { text: 'text' }, traits: ({ text }) => ({ model, name: text }) }),
);

test('stored placements live with their landblock, as plain models while their archetype is unknown', async () => {
  const world = await startWorld([], { dats: FIXTURE, placements });
  const alive = () => world.entities.find({ kind: 'spawned' }).map(({ key, name }) => `${key} ${name}`);
  expect(world.entities.find({ kind: 'spawned' })).toMatchObject([
    { key: 'statue', archetype: undefined, heading: 90, traits: { scale: 2 } },
  ]);

  await world.reload(signs);
  expect(alive()).toEqual(['statue town']);
  expect(errorsIn(world)).toEqual([expect.stringContaining("bad: sign's props.text: it is missing")]);
  const ada = await world.join('Ada', { at: DUNGEON });
  expect(alive()).toEqual(['statue town', 'deep deep']);
  ada.leave();
  await world.until(() => alive().length === 1);

  await world.unload(signs);
  expect(alive()).toEqual(['statue ']);
});
