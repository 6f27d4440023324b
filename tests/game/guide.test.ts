import { distance } from 'portalspace';
import { builtInPlugins } from 'portalspace/plugins';
import { createTestWorld } from 'portalspace/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ahead, raised } from '../../packages/game/rules/src/common/spots.ts';
import { layOutBarrow } from '../../packages/game/rules/src/island/barrow.ts';
import { createAdventurer } from './adventurer.ts';

let world, ctx, player;
beforeAll(async () => {
  const probe = { name: 'probe', apiVersion: 1, setup: (given) => void (ctx = given) };
  world = await createTestWorld({ plugins: [...builtInPlugins, probe] });
  player = await world.join('Ada');
});
afterAll(() => world.close());

const avatar = () => ctx.players.all()[0];
async function goTo(place) {
  const arriving = avatar().teleport(place);
  await world.tick(20);
  expect(await arriving).toBe('arrived');
  await world.tick(20);
}

/** Follows the marker until `isThere`. One that is on another floor must be in plain sight. */
async function follow(name, isThere) {
  const step = createAdventurer(world, player);
  for (let round = 0; !isThere(); round++) {
    const { at } = Object.values(player.hud).find(({ type }) => type === 'marker');
    const where = `from ${name}: at ${JSON.stringify(player.position)}, sent to ${JSON.stringify(at)}`;
    if (round === 400) expect.fail(`Stuck ${where}`);
    if (Math.abs(at.z - player.position.z) > 2) {
      const eye = raised(player.position, 1.6);
      const reached = ctx.world.trace(eye, raised(at, 1.2));
      const isFloor =
        distance(reached, raised(at, 1.2)) > 0.5 &&
        ctx.world.trace(raised(reached, 0.1), raised(reached, -0.1)).z > reached.z - 0.05;
      expect(isFloor, where).toBe(false);
    }
    step();
    await world.tick(3);
  }
  player.setInput({});
}

test('the marker leads out of every upper floor and cellar by the stairs', { timeout: 300_000 }, async () => {
  const rooms = [...ctx.world.places].filter(([name]) => /-(upstairs|cellar)$/.test(name));
  expect(rooms.length).toBeGreaterThan(4);
  for (const [name, place] of rooms) {
    await goTo(place);
    await follow(name, () => !ctx.world.isIndoors(player.position));
  }
});

test('the marker leads from the tomb round to the head of its stair, and down', async () => {
  const barrow = layOutBarrow(ctx.world, ctx.world.places.get('dungeon'));
  const { x, y, z } = barrow.at([7.7, 6.5, -1]);
  await goTo({ x, y, z });
  await follow('the tomb', () => barrow.tileOf(player.position)?.[2] > -0.05);
  expect(player.position.z).toBeLessThan(z - 2);
});

test.each(['portal-in', 'portal-out', 'portal-treasury'])('%s leaves one facing the open', async (key) => {
  const barrow = layOutBarrow(ctx.world, ctx.world.places.get('dungeon'));
  await goTo(key === 'portal-in' ? 'town' : barrow.at([4, 12, 0]));
  const { to } = ctx.entities.find({ archetype: 'portal' }).find((portal) => portal.key === key).props;
  await goTo(to);
  const eye = raised(player.position, 1.55);
  const free = (turn, meters) => distance(eye, ctx.world.trace(eye, ahead(eye, to.heading + turn, meters)));
  for (const turn of [-8, -4, 0, 4, 8]) expect(free(turn, 7), `${turn}°`).toBeCloseTo(7);
  expect(free(180, 4)).toBeCloseTo(4);
});
