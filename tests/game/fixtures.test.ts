import { Channels, Doors, PortalEntered } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { DUNGEON, GREEN } from '../plugins/support.ts';
import { floatersOf, origin, startGame } from './support.ts';

const place = (ctx, archetype, position, props = {}, traits = {}) =>
  ctx.placements.add({ key: `${archetype} ${JSON.stringify(position)}`, archetype, position, props, traits });

async function walk(world, player, ticks, heading = 0) {
  player.setInput({ forward: 1, heading });
  await world.tick(ticks);
  player.setInput({});
  await world.tick(5);
}

test('a door stops a player until it is opened, and waits for them before it shuts', async () => {
  const { world, all } = await startGame((ctx) => place(ctx, 'door', { x: 0, y: 2 }, { closeSeconds: 2 }));
  const ada = await world.join('Ada');
  const [door] = all('door');
  await walk(world, ada, 30);
  expect(ada.position.y).toBeCloseTo(2 - 0.1 - 0.48, 1);
  expect(ada.entities.get(door.id)).toMatchObject({ animation: 'off', solid: {}, prompt: { text: 'Open the door' } });

  ada.use(door);
  await walk(world, ada, 6);
  await world.tick(120);
  expect(Math.abs(ada.position.y - 2)).toBeLessThan(0.4);
  expect(ada.entities.get(door.id)?.animation).toBe('on');
  expect(ada.entities.get(door.id)?.solid).toBeUndefined();

  await walk(world, ada, 20);
  expect(ada.entities.get(door.id)).toMatchObject({ animation: 'off', solid: {} });
  expect(ada.position.y).toBeGreaterThan(3);
});

test('a lever works a locked door, springs back when that shuts, and is remembered across a restart', async () => {
  const game = await startGame((ctx) => {
    place(ctx, 'door', { x: 0, y: 2 }, { locked: true, channel: 'Vault', closeSeconds: 3 });
    place(ctx, 'switch', { x: 2, y: 0 }, { channel: 'vault ' });
  });
  const { world, all } = game;
  const isOpen = () => game.ctx.services.get(Doors).isOpen(all('door')[0]);
  const ada = await world.join('Ada');
  ada.use(all('door')[0]);
  await world.tick(2);
  expect([isOpen(), floatersOf(ada)]).toEqual([false, ['It is worked from somewhere else']]);

  ada.use(all('switch')[0]);
  await world.tick(2);
  await world.restart();
  expect([isOpen(), all('switch')[0].traits.animation]).toEqual([true, 'on']);
  await world.tick(100);
  expect([isOpen(), all('switch')[0].traits.animation]).toEqual([false, 'off']);
});

test('a trigger holds its channel on while anyone stands in it, and a sign can be read', async () => {
  const { world, ctx, all } = await startGame((given) => {
    place(given, 'trigger', origin, { channel: 'plate', text: 'Click.' });
    place(given, 'prop', { x: 1.5, y: 0 }, { text: 'Keep off.' }, { name: 'Notice' });
  });
  const [ada, bea] = [await world.join('Ada'), await world.join('Bea')];
  ada.use(all('prop')[0]);
  await walk(world, bea, 40);
  expect(ada.dialog).toMatchObject({ title: 'Notice', text: 'Keep off.' });
  expect(ada.hud['switches/announcement']).toMatchObject({ text: 'Click.' });
  expect(ctx.services.get(Channels).isOn('plate')).toBe(true);
  ada.leave();
  await world.tick(2);
  expect(ctx.services.get(Channels).isOn('plate')).toBe(false);
});

test('a portal is walked into or used, does not bounce an arrival back, and can be barred', async () => {
  const mouth = { ...GREEN, x: GREEN.x + 12, y: GREEN.y - 2 };
  const { world, all } = await startGame(
    (ctx) => {
      place(ctx, 'portal', mouth, { to: DUNGEON });
      place(ctx, 'portal', DUNGEON, { to: mouth });
      ctx.events.on(PortalEntered, (event) => (event.cancelled = event.player.name === 'Bea'));
    },
    { dats: FIXTURE },
  );
  const at = { x: mouth.x, y: mouth.y - 2 };
  const [ada, bea] = [await world.join('Ada', { at }), await world.join('Bea', { at })];
  bea.setInput({ forward: 1 });
  ada.setInput({ forward: 1 });
  await world.until(() => ada.position.cell === DUNGEON.cell, { seconds: 3 });
  ada.setInput({});
  await world.tick(30);
  expect([ada.position.cell, bea.position.cell >>> 16]).toEqual([DUNGEON.cell, 0xa9b4]);
  ada.use(all('portal').find(({ position }) => position.cell === DUNGEON.cell)!);
  await world.tick(30);
  expect(ada.position.x).toBeCloseTo(mouth.x, 0);
});

test('a spawner acts within 100 m, withdraws beyond 200 m, and keeps its respawn time meanwhile', async () => {
  const { world, join, all } = await startGame((ctx) => {
    ctx.archetypes.add('hen', { traits: { model: 'bundled:villager' } });
    place(ctx, 'spawner', origin, {
      archetype: 'hen',
      count: 3,
      radius: 6,
      respawnSeconds: 10,
      name: 'Hen',
      scale: 0.5,
    });
  });
  const [, ada] = await join('Ada', { at: { x: 105, y: 0 } });
  async function hensWithAdaAt(x: number) {
    void ada.teleport({ x, y: 0 });
    await world.tick(35);
    return all('hen').length;
  }
  expect([await hensWithAdaAt(105), await hensWithAdaAt(95)]).toEqual([0, 3]);
  for (const { name, traits, position } of all('hen'))
    expect([name, traits.scale, Math.hypot(position.x, position.y) <= 6]).toEqual(['Hen', 0.5, true]);
  all('hen')[0].remove();
  expect([
    await hensWithAdaAt(195),
    await hensWithAdaAt(205),
    await hensWithAdaAt(150),
    await hensWithAdaAt(50),
  ]).toEqual([2, 0, 0, 2]);
  await world.tick(200);
  expect(all('hen')).toHaveLength(3);
});
