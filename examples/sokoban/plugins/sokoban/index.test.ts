import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestWorld, type TestPlayer, type TestWorld } from 'portalspace/testing';
import { COLORS, LEVELS } from './levels.ts';

const GAME = new URL('../..', import.meta.url);
/** Metres from a forklift's middle to that of the crate on its fork. */
const FORK = 1.47;

const screenOf = (player: TestPlayer): string => JSON.stringify(player.hud);

/** Steers for a point with the inputs that a page would send, and stops with the fork over it. */
async function driveTo(world: TestWorld, player: TestPlayer, x: number, y: number): Promise<void> {
  const { vehicle } = world.entities.find({ kind: 'player' }).find(({ id }) => id === player.id)!;
  await world.until(() => {
    const { position, heading } = vehicle!;
    const left = Math.hypot(x - position.x, y - position.y) - FORK;
    const bearing = (Math.atan2(x - position.x, y - position.y) * 180) / Math.PI;
    const turn = ((bearing - heading + 540) % 360) - 180;
    player.setInput({ forward: Math.min(0.6, 0.15 + left / 4), strafe: Math.max(-1, Math.min(1, turn / 15)) });
    return left < 0.1;
  });
  await hold(world, player, { jump: true }, 0.5);
}

async function hold(
  world: TestWorld,
  player: TestPlayer,
  input: Parameters<TestPlayer['setInput']>[0],
  seconds: number,
): Promise<void> {
  player.setInput(input);
  await world.tick(30 * seconds);
}

await test('every map has a crate for each pad', () => {
  for (const { name, map } of LEVELS)
    for (const letter of Object.keys(COLORS))
      assert.equal(map.split(letter).length, map.split(letter.toUpperCase()).length, `${name}: ${letter}`);
});

await test('a player solves the first level through inputs alone, and gets the second', async (t) => {
  const world = await createTestWorld({ game: GAME });
  t.after(() => world.close());
  const ada = await world.join('Ada');
  await world.tick(15);
  await driveTo(world, ada, 8, 12);
  await hold(world, ada, { lift: 1 }, 0.5);
  await driveTo(world, ada, 8, 20);
  assert.match(screenOf(ada), /0 of 1 on their pads/);
  await hold(world, ada, { lift: -1 }, 2);
  assert.match(screenOf(ada), /a record!/);
  assert.match(JSON.stringify(ada.hud['sokoban/best']), /Ada/);
  await world.tick(150);
  assert.match(screenOf(ada), /2\. Round the corner/);
  assert.deepEqual(
    world.logs.filter(({ level }) => level === 'warn' || level === 'error'),
    [],
  );
});

await test('a crew has a forklift each, through a restart and after someone leaves', async (t) => {
  const world = await createTestWorld({ game: GAME });
  t.after(() => world.close());
  const [ada, bob] = [await world.join('Ada'), await world.join('Bob')];
  const drivers = (): number => world.entities.find({ kind: 'player' }).filter(({ vehicle }) => vehicle).length;
  ada.say('/level 4');
  await world.tick(15);
  bob.act('restart');
  await world.tick(15);
  assert.match(screenOf(bob), /4\. Gridlock/);
  assert.equal(drivers(), 2);
  bob.leave();
  await world.tick(15);
  assert.equal(world.entities.find({ archetype: 'forklift' }).length, 1);
});
