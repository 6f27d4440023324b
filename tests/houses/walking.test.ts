import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { townPlan } from '@portalspace/buildings';
import { nameOfCell, PlanGrid } from '@portalspace/plans';
import { definePlugin, distance } from '@portalspace/sdk';
import { isIndoors } from '@portalspace/space';
import { createTestWorld } from '@portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { HOUSE, HUT, MOSSY } from './support.ts';

async function openWorld(world: any = { type: 'flat' }, setup = (_ctx): unknown => undefined) {
  let ctx;
  const plugin = definePlugin({ name: 'mason', apiVersion: 1, setup: (given) => setup((ctx = given)) });
  const game = await createTestWorld({ world, plugins: [plugin] });
  onTestFinished(() => game.close());
  return { game, plugin, ctx: () => ctx };
}

/** By inputs alone. */
async function walk(game, player, to) {
  await game.until(
    () => {
      const [east, north] = [to.x - player.position.x, to.y - player.position.y];
      player.setInput({ forward: 1, heading: ((Math.atan2(east, north) * 180) / Math.PI + 360) % 360 });
      return Math.hypot(east, north) < 0.4;
    },
    { seconds: 6 },
  );
  player.setInput({ forward: 0 });
}

test.for([
  ['over the corner of four chunks', 0, 0, 0],
  ['turned, and 39,999 km out', 39_999_000, -39_999_000, 37],
])('a player walks in at the door and climbs the stairs, %s', async ([, x, y, heading]) => {
  const { game, ctx } = await openWorld({ type: 'flat', spawn: `${x + 20},${y + 20}` });
  const house = await ctx().buildings.place(HOUSE, { x, y, heading });
  const [hall, inner] = [house.placeOf('C1'), house.placeOf('C2')];
  const street = { x: 3 * hall.x - 2 * inner.x, y: 3 * hall.y - 2 * inner.y };
  const ada = await game.join('Ada', { at: street });
  for (const cell of ['C1', 'C2', 'A2', 'A3', 'D3']) await walk(game, ada, house.placeOf(cell));
  expect(ada.position.cell).toBe(house.placeOf('D3', 2).cell);
  expect(ada.position.z).toBeCloseTo(house.position.z + 3.5, 1);
  await expect(walk(game, ada, { x: 2 * ada.position.x - x, y: 2 * ada.position.y - y })).rejects.toThrow(
    'still false',
  );

  ada.setInput({ forward: 0 });
  house.remove();
  await game.until(() => ada.position.z < 0.1, { seconds: 5 });
  expect(ctx().world.isIndoors(ada.position)).toBe(false);
});

test.for([
  ['house', 5],
  ['shop', 0],
])(
  'a walker finds its way from the street to the top of a %s (variety %i), and to its last room',
  async ([kind, variety]) => {
    const { game, ctx } = await openWorld();
    const plan = townPlan({ kind, variety, climate: 'temperate', width: 20, depth: 20 });
    const house = await ctx().buildings.place(plan, { x: 30, y: 30, heading: 200 });
    await game.join('Ada');
    const walker = ctx().entities.spawn({ model: 'bundled:villager', at: { x: 20, y: 10 } });
    const grid = new PlanGrid(plan);
    const flight = grid.flightsOn(0)[0];
    const inside = flight && {
      column: 2 * flight.head.column - flight.foot.column,
      row: 2 * flight.head.row - flight.foot.row,
    };
    const goals = [house.placeOf(nameOfCell(inside ?? { column: 1, row: 0 }), grid.storeys)];
    if (/\S D\S|\.D\./.test(plan.storeys[0].rows[3]))
      goals.push(house.placeOf(nameOfCell({ column: grid.columns - 2, row: 1 })));
    for (const goal of goals) {
      let outcome;
      void walker.walkTo(goal).then((result) => (outcome = result));
      await game.until(() => outcome);
      expect(outcome).toBe('arrived');
      expect(distance(walker.position, goal)).toBeLessThan(1);
    }
  },
);

test('a plugin that reloads keeps its building under its guests, and one that unloads takes it away', async () => {
  let house;
  const { game, plugin, ctx } = await openWorld(undefined, async (given) => {
    given.materials.add('mossy', MOSSY);
    house = await given.buildings.place({ ...HOUSE, walls: 'mossy' }, { x: 20, y: 20 });
  });
  const ada = await game.join('Ada', { at: house.placeOf('D3', 2) });
  const { cell } = ada.position;
  await game.reload(plugin);
  await game.tick(15);
  expect([ada.position.cell, Math.round(10 * ada.position.z)]).toEqual([cell, 36]);
  expect(ctx().materials.get('mossy')).toEqual(MOSSY);
  await game.unload(plugin);
  await game.until(() => ada.position.z < 0.1, { seconds: 5 });
});

test('someone over whom a building is put up is then in its room', async () => {
  const { game, ctx } = await openWorld();
  const ada = await game.join('Ada', { at: { x: 20, y: 20 } });
  const hut = await ctx().buildings.place(HUT, { x: 20, y: 20 });
  await game.tick(5);
  expect(ada.position.cell).toBe(hut.placeOf('A1').cell);
});

test('a plugin is told what is wrong with its plan or its material', async () => {
  const { ctx } = await openWorld();
  const place = (plan, at = { x: 0, y: 0 }) => ctx().buildings.place(plan, at);
  await expect(place({ storeys: [{ rows: ['+-+', '|?|', '+-+'] }] })).rejects.toThrow('Storey 1, cell A1: "?"');
  await expect(place({ ...HUT, walls: 'cheese' })).rejects.toThrow('no material named cheese');
  await expect(place(HUT, { x: NaN, y: 0 })).rejects.toThrow('x');
  const hut = await place(HUT);
  expect(() => hut.placeOf('C9')).toThrow('no floor in cell C9');
  expect(() => ctx().materials.add('Bad Name', MOSSY)).toThrow('small letters');
  expect(() => ctx().materials.add('bad', { layers: [{ type: 'bricks', colors: ['red'] }] })).toThrow(
    'Layer 1: colors',
  );
});

test('a Lua script builds with a material of its own', async () => {
  const file = join(await scratchFolder(), 'mason.lua');
  await writeFile(
    file,
    `return { name = "mason", apiVersion = 1, setup = function(ctx)
      ctx.materials.add("pink", { layers = { { type = "bricks", colors = { "#f9b" } } } })
      ctx.commands.add("hut", { help = "Build", run = function(call)
        local hut = ctx.buildings.place({ walls = "pink", storeys = { { rows = { "+D+", "|.|", "+-+" } } } }, { x = 9, y = 9 })
        call.player.teleport(hut.placeOf("A1"))
      end })
    end }`,
  );
  const game = await createTestWorld({ world: { type: 'flat' }, plugins: [file] });
  onTestFinished(() => game.close());
  const ada = await game.join('Ada');
  ada.say('/hut');
  await game.until(() => ada.position.x > 8, { seconds: 3 });
  expect(isIndoors(ada.position.cell)).toBe(true);
});
