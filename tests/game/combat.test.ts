import { completeIntent, packIntent } from '@portalspace/protocol';
import {
  Combat,
  Creatures,
  Damaging,
  Died,
  Dying,
  Inventory,
  Outfitting,
  rulePlugins,
  Targeting,
} from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { startWalkingWorld, terrainOf } from '../navigation/support.ts';
import { plugin } from '../plugins/support.ts';
import { floatersOf, origin, startGame } from './support.ts';

const model = 'bundled:slime';
const north = (y: number) => ({ x: 0, y });

/** `dummy` stands still and never strikes back. */
async function startArena(options = {}) {
  const game = await startGame((ctx) => {
    ctx.services.get(Inventory).define(ctx, { tooth: { name: 'Tooth' }, medal: { name: 'Medal' } });
    ctx.services.get(Creatures).define(ctx, {
      dummy: { name: 'Dummy', model, health: 1000, behaviours: [] },
      rat: {
        name: 'Rat',
        model,
        health: 1,
        behaviours: [],
        loot: [
          { item: 'tooth', count: 2 },
          { item: 'medal', forEach: true },
        ],
      },
    });
  }, options);
  const { ctx } = game;
  const combat = ctx.services.get(Combat);
  combat.arm();
  const spawn = (archetype: string, at) => ctx.entities.spawn({ archetype, at });
  const lost = (fighter) => combat.healthOf(fighter)!.max - combat.healthOf(fighter)!.now;
  return { ...game, combat, spawn, lost };
}

test('a blow lands on what is ahead and in reach, once for each cooldown, and is seen and heard', async () => {
  const { world, spawn, lost } = await startArena();
  const [ahead, behind, far] = [2, -2, 3].map((y) => spawn('dummy', north(y)));
  const ada = await world.join('Ada');
  await world.tick(8);
  for (let i = 0; i < 30; i++) {
    ada.act('KeyQ');
    await world.tick();
  }
  expect(floatersOf(ada)).toHaveLength(2);
  expect([ahead, behind, far].map(lost)).toEqual([Number(floatersOf(ada)[0]) + Number(floatersOf(ada)[1]), 0, 0]);
  expect(new Set(ada.effects.map(({ type }) => type))).toEqual(
    new Set(['animate', 'sound', 'floater', 'particles', 'shake']),
  );
  expect(ada.entities.get(ahead.id)?.plate?.bar).toBeCloseTo(1 - lost(ahead) / 1000);
});

test('an arrow flies to a foe out of reach, but not through a wall', async () => {
  const { world, ctx, spawn, lost } = await startArena();
  ctx.events.on(Outfitting, ({ weapons }) =>
    weapons.push({ damage: 10, range: 20, cooldownSeconds: 0.5, projectile: 'bundled:arrow' }),
  );
  const [exposed, sheltered] = [spawn('dummy', north(15)), spawn('dummy', north(-15))];
  ctx.entities.spawn({ model, at: north(-8), solid: { width: 4, depth: 0.2, height: 3 } });
  const ada = await world.join('Ada');
  await world.tick(2);
  for (const y of [1, -1]) {
    ada.act('KeyQ', { x: 0.1, y, z: 0 });
    await world.tick(4);
    expect(world.entities.find({ kind: 'spawned' }).some((it) => it.model === 'bundled:arrow')).toBe(y > 0);
    await world.tick(20);
  }
  expect([lost(exposed) >= 8, lost(sheltered)]).toEqual([true, 0]);
});

test.for([
  ['by default', {}, false, false],
  ['if the operator allows it', { combat: { pvp: true } }, false, true],
  ['if a plugin allows it', {}, true, true],
])('whether players hurt each other %s', async ([, settings, isAllowed, isHurt]) => {
  const { world, ctx, join, lost } = await startArena({ settings });
  if (isAllowed) ctx.events.on(Targeting, (event) => (event.allowed = true));
  const [[ada], [, bea]] = [await join('Ada'), await join('Bea', { at: north(1.8) })];
  await world.tick(2);
  ada.act('KeyQ');
  await world.tick();
  expect(lost(bea) > 0).toBe(isHurt);
});

test('plugins can change or cancel damage and death, and choose where a player comes back', async () => {
  const { world, ctx, join, combat } = await startArena();
  const [client, ada] = await join('Ada');
  const stops = [
    ctx.events.on(Damaging, (blow) => (blow.amount *= 2)),
    ctx.events.on(Dying, (dying) => (dying.cancelled = true)),
  ];
  expect([combat.damage(ada, 10), combat.damage(ada, 500), combat.healthOf(ada)?.now]).toEqual([20, 79, 1]);
  for (const stop of stops) stop();

  const deaths: string[] = [];
  ctx.events.on(Dying, (dying) => (dying.respawnAt = north(50)));
  ctx.events.on(Died, ({ victim }) => deaths.push(victim.name));
  expect([combat.damage(ada, 5), combat.damage(ada, 5), combat.heal(ada, 5), deaths]).toEqual([1, 0, 0, ['Ada']]);
  client.setInput({ forward: 1 });
  await world.tick(30);
  expect([client.position.y, client.hud['combat/fallen']?.type]).toEqual([0, 'text']);
  client.setInput({});
  await world.tick(100);
  expect([client.position.y, client.hud['combat/health'].label, ada.traits.frozen]).toEqual([
    50,
    'Health 100',
    undefined,
  ]);
  expect(() => combat.damage(ada, Number.NaN)).toThrow('0 or more');
});

test('a wound outlasts a restart and heals with rest, and one who left dead comes back to life', async () => {
  const { world, join, combat } = await startArena({ settings: { combat: { pvp: true } } });
  combat.damage((await join('Ada'))[1], 30);
  combat.damage((await join('Bea', { at: north(9) }))[1], 100);
  await world.restart();
  const players = [await world.join('Ada'), await world.join('Bea')];
  const bars = () => players.map(({ hud }) => hud['combat/health'].label);
  expect(bars()).toEqual(['Health 70', 'Health 0']);
  await world.tick(15 * 30);
  expect([bars(), players[1].position]).toMatchObject([['Health 100', 'Health 100'], origin]);
});

test('a kill gives each of the party their share, and leaves loot that is picked up by walking over it', async () => {
  const { world, ctx, spawn, all } = await startArena();
  const rat = spawn('rat', north(2));
  const players = [
    await world.join('Ada'),
    await world.join('Bea', { at: north(-10) }),
    await world.join('Cy', { at: north(-40) }),
  ];
  await world.tick(2);
  players[0].act('KeyQ');
  await world.tick(95);
  const [pile] = all('inventory.pile');
  expect([rat.exists, pile?.traits.prompt]).toEqual([false, 'Pick up Tooth ×2']);
  players[0].setInput({ forward: 1 });
  await world.tick(30);
  expect(players.map(ctx.services.get(Inventory).packOf)).toEqual([{ medal: 1, tooth: 2 }, { medal: 1 }, {}]);
});

test.for([
  ['a third of a second late hits', 10, true],
  ['up to date misses', 0, false],
])('at a foe that has just run out of reach, a player who is %s', async ([, lateTicks, hits]) => {
  let ctx;
  const { runtime, sim, tick } = await startWalkingWorld({ spawn: origin, terrain: terrainOf() });
  await runtime.plugins.enable(
    ...rulePlugins,
    plugin('probe', (given) => (ctx = given), { dependencies: ['combat'] }),
  );
  const identity = { key: 'Ada', name: 'Ada', model, role: 'player', can: () => true };
  const { value: connection } = await runtime.join(identity, { send() {}, close() {} });
  const runner = ctx.entities.spawn({ model, at: north(1) });
  ctx.services.get(Combat).enlist(ctx, runner, { health: 50 });
  await tick(15);
  void runner.moveTo(north(8), { seconds: 1 });
  await tick(12);
  expect(runner.position.y).toBeGreaterThan(3);
  connection.receive({
    type: 'input',
    sequence: 1,
    ...packIntent(completeIntent({}, 0)),
    seenTick: sim.tick - lateTicks,
    delay: 0,
  });
  connection.receive({ type: 'action', id: 'combat.attack', x: 0, y: 1, z: 0 });
  await tick();
  expect(ctx.services.get(Combat).healthOf(runner).now < 50).toBe(hits);
});
