import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Where } from 'portalspace';
import { createTestWorld, type TestPlayer, type TestWorld } from 'portalspace/testing';

const GAME = new URL('../..', import.meta.url);
/** Red's flag is this far west of the middle, and blue's as far east. */
const FLAG_X = 39;

const shown = (player: TestPlayer, key: string): string => JSON.stringify(player.hud[`flags/${key}`] ?? '');
const scoreOf = (player: TestPlayer): string =>
  shown(player, 'score')
    .match(/(?:Red|Blue) \d+/g)!
    .join(', ');

async function openGame(t: TestContext): Promise<TestWorld> {
  const game = await createTestWorld({ game: GAME, settings: { flags: { captures: 2 } } });
  t.after(() => game.close());
  return game;
}

/** Resolves once their match is under way. The first is on red. */
async function startMatch(game: TestWorld, ...names: string[]): Promise<TestPlayer[]> {
  const players: TestPlayer[] = [];
  for (const name of names) players.push(await game.join(name, { at: 'gate' }));
  await game.until(() => players.every((player) => /\d:\d\d/.test(shown(player, 'score'))));
  return players.toSorted((a, b) => a.position.x - b.position.x);
}

/** Runs each player to their point, all at once. */
async function run(game: TestWorld, ...runs: [TestPlayer, x: number, y?: number][]): Promise<void> {
  const steer = ([player, x, y = 0]: (typeof runs)[number]): boolean => {
    const [east, north] = [x - player.position.x, y - player.position.y];
    const isThere = Math.hypot(east, north) < 0.5;
    player.setInput({ forward: isThere ? 0 : 1, run: true, heading: (Math.atan2(east, north) * 180) / Math.PI });
    return isThere;
  };
  await game.until(() => runs.map(steer).every(Boolean), { seconds: 30 });
  await game.tick(6);
}

async function put(game: TestWorld, { world, id }: TestPlayer, at: Where): Promise<void> {
  const players = game.entitiesOf(world).find({ kind: 'player' });
  void players.find((player) => player.id === id)!.teleport(at);
  await game.tick(3);
}

await test('two matches are played at once, through a reload, and their winners lead the board', async (t) => {
  const game = await openGame(t);
  const [ada, bob] = await startMatch(game, 'Ada', 'Bob');
  const [cy, di] = await startMatch(game, 'Cy', 'Di');
  assert.deepEqual([ada.world, bob.world, cy.world, di.world], ['arena#1', 'arena#1', 'arena#2', 'arena#2']);
  const goHome = (): Promise<void> => run(game, [ada, -FLAG_X], [di, FLAG_X]);
  const raid = (): Promise<void> => run(game, [ada, FLAG_X], [di, -FLAG_X]);

  await goHome();
  await raid();
  await goHome();
  await raid();
  await game.reload('flags');
  await game.tick(6);
  assert.deepEqual([scoreOf(bob), scoreOf(cy)], ['Red 1, Blue 0', 'Red 0, Blue 1']);
  await goHome();
  assert.match(shown(bob, 'banner'), /Red wins/);
  assert.match(shown(cy, 'banner'), /Blue wins/);
  assert.ok(!cy.messages.some((line) => line.includes(ada.name)));

  await game.until(() => [ada, bob, cy, di].every(({ world }) => world === 'lobby'));
  await game.restart();
  const visitor = await game.join('Eve');
  await game.tick(3);
  assert.deepEqual(
    shown(visitor, 'leaderboard')
      .match(/Ada|Bob|Cy|Di/g)
      ?.toSorted(),
    [ada.name, di.name].toSorted(),
  );
  assert.deepEqual(
    game.logs.filter(({ level }) => level === 'warn' || level === 'error'),
    [],
  );
});

await test('a ball knocks the flag from its carrier, and a touch sends an intruder home', async (t) => {
  const game = await openGame(t);
  const [red, blue] = await startMatch(game, 'Ada', 'Bob');
  await put(game, red, 'blue-flag');
  await run(game, [red, FLAG_X]);
  await run(game, [red, 20]);
  await put(game, blue, { x: 26, y: 7 });
  blue.use(
    game
      .entitiesOf(blue.world)
      .find({ archetype: 'ball' })
      .find(({ position }) => position.x > 20)!,
  );
  await game.tick(3);
  await put(game, blue, { x: 26, y: 0 });
  blue.act('bodies.throw', { x: -1, y: 0, z: -0.05 });
  await game.tick(90);
  assert.equal(blue.messages.at(-1), `${red.name} dropped the blue flag.`);
  assert.ok(red.position.x < 19.5);
  await run(game, [blue, red.position.x + 1]);
  assert.ok(red.position.x < -30);
});

await test('jump pads and the ferry cross the water, and the water sends a swimmer home', async (t) => {
  const game = await openGame(t);
  const [ada] = await startMatch(game, 'Ada');
  await put(game, ada, { x: -27, y: 11, z: 1 });
  await game.tick(120);
  assert.ok(
    Math.abs(ada.position.x) < 6 && ada.position.y > 14 && Math.abs(ada.position.z) < 0.1,
    JSON.stringify(ada.position),
  );
  const ferry = game
    .entitiesOf(ada.world)
    .find({ archetype: 'platform' })
    .find(({ position }) => position.y > 0)!;
  await game.until(() => ferry.position.x > 9);
  await put(game, ada, { ...ferry.position, z: 0.1 });
  await game.until(() => ada.position.x > 25, { seconds: 10 });
  await put(game, ada, { x: 15, y: 25, z: 0 });
  await game.until(() => ada.position.x < -30, { seconds: 5 });
});
