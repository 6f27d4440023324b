import { distance } from 'portalspace';
import { Behaviours, Combat, Creatures } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { origin, startGame } from './support.ts';

const model = 'bundled:spider';
const weapon = { damage: 5, range: 1.8, cooldownSeconds: 1 };
const ground = (x: number, y: number) => ({ x, y, z: 0 });

async function startWith(behaviours, playerAt) {
  const game = await startGame((ctx) =>
    ctx.services.get(Creatures).define(ctx, { beast: { name: 'Beast', model, health: 50, weapon, behaviours } }),
  );
  const beast = game.ctx.entities.spawn({ archetype: 'beast', at: origin });
  const [client, player] = await game.join('Ada', { at: playerAt });
  return { ...game, beast, client, player, combat: game.ctx.services.get(Combat) };
}

test('it sees nobody through a wall, goes round it when provoked, strikes, and runs home from too far', async () => {
  const { world, ctx, beast, client, player, combat } = await startWith(
    [{ do: 'returnHome', beyond: 14 }, { do: 'attack' }, { do: 'chase', sight: 10 }, { do: 'idle' }],
    ground(0, 6),
  );
  ctx.entities.spawn({ model, at: ground(0, 3), solid: { width: 6, depth: 0.2, height: 3 } });
  await world.tick(30);
  expect(beast.position).toMatchObject(origin);

  combat.damage(beast, 20, player);
  let widest = 0;
  await world.until(
    () => ((widest = Math.max(widest, Math.abs(beast.position.x))), combat.healthOf(player)!.now < 100),
    { seconds: 8 },
  );
  expect(widest).toBeGreaterThan(3);

  client.setInput({ forward: 1 });
  await world.until(() => beast.position.y > 13, { seconds: 8 });
  await world.until(() => combat.healthOf(beast)!.now === 50, { seconds: 6 });
  expect(distance(beast.position, ground(0, 0))).toBeLessThan(2);
});

test('it gives chase on sight, and flees when badly hurt', async () => {
  const { world, beast, player, combat } = await startWith(
    [{ do: 'flee', below: 0.3 }, { do: 'attack' }, { do: 'chase' }],
    ground(0, 8),
  );
  await world.until(() => distance(beast.position, player.position) < 1.8, { seconds: 4 });
  combat.damage(beast, 40, player);
  await world.tick(120);
  expect(distance(beast.position, player.position)).toBeGreaterThan(10);
});

test('it patrols its route in order, and not while nobody is near', async () => {
  const route = [ground(5, 0), ground(5, 5), ground(0, 5)];
  const { world, beast, player } = await startWith(
    [{ do: 'patrol', route, pauseSeconds: 0, speed: 2 }],
    ground(0, 170),
  );
  await world.tick(45);
  expect(beast.position).toMatchObject(origin);
  void player.teleport(ground(0, 100));
  for (const corner of [...route, route[0]])
    await world.until(() => distance(beast.position, corner) < 0.7, { seconds: 4 });
});

test("it wanders near home, and gives way to a plugin's own behaviour", async () => {
  let isCalled = false;
  const come = (mind) => () => {
    if (isCalled && !mind.walking && !mind.outcome) mind.walk(ground(0, -12), { run: true });
    return isCalled;
  };
  const { world, ctx, beast } = await startWith([come, { do: 'wander', radius: 4, pauseSeconds: 0.2 }], ground(0, 30));
  const away: number[] = [];
  await world.until(() => away.push(distance(beast.position, ground(0, 0))) === 200);
  expect(Math.max(...away)).toSatisfy((meters) => meters > 1 && meters < 4.3);
  isCalled = true;
  await world.tick(120);
  expect(beast.position.y).toBeLessThan(-11);
  expect(() => ctx.services.get(Behaviours).start(ctx, beast, [{ do: 'dance' }])).toThrow(
    'There is no behaviour "dance"',
  );
});

test.each([0, 1, 2, 3, 4])(
  'a distant creature wakes within a turn when a player appears or hurts it (%i)',
  async (turns) => {
    const list = [{ do: 'chase', sight: 10 }, { do: 'idle' }];
    const { world, ctx, beast, player, combat } = await startWith(list, ground(0, 100));
    const other = ctx.entities.spawn({ archetype: 'beast', at: ground(-90, 100) });
    await world.tick(36 + 6 * turns);
    combat.damage(other, 1, ctx.entities.spawn({ archetype: 'beast', at: ground(-90, 108) }));
    await world.tick(10);
    expect(other.position.y).toBeGreaterThan(100.1);
    void player.teleport(ground(0, 8));
    await world.until(() => player.position.y === 8);
    await world.tick(10);
    expect(beast.position.y).toBeGreaterThan(0.1);
  },
);

test("a plugin's own behaviour gets five turns a second, however distant it is", async () => {
  let turns = 0;
  const { world } = await startWith([() => () => ++turns > 0], ground(0, 140));
  await world.tick(36);
  turns = 0;
  await world.tick(60);
  expect(turns).toBe(10);
});

test('arguments that are nearly right are still refused by name', async () => {
  const { ctx, beast } = await startWith([], ground(0, 5));
  expect(() => beast.walkTo({ x: 1, y: NaN })).toThrow('place.y');
  expect(() => beast.walkTo({ x: 1, y: 1, z: 0, cell: 0.5 })).toThrow('place.cell');
  expect(() => beast.walkTo(origin, { speed: 11 })).toThrow('walkTo.speed: expected at most 10');
  expect(() => beast.walkTo(origin, { sped: 1 })).toThrow('sped');
  expect(() => beast.walkTo(origin, null)).toThrow('walkTo');
  expect(() => beast.steer({ heading: Infinity })).toThrow('steer.heading');
  expect(() => beast.face(NaN)).toThrow('heading');
  expect(() => beast.face(beast)).toThrow('Give its position');
  expect(() => ctx.world.trace({ ...ground(0, 0), cell: '1' }, ground(1, 1))).toThrow('from.cell');
  expect(() => ctx.time.after(Infinity, () => {})).toThrow('seconds');
});
