import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { distance, type Player, type Point } from 'portalspace';
import { createTestWorld, type TestPlayer, type TestWorld } from 'portalspace/testing';
import { bearingOf } from './geometry.ts';

const shown = (player: TestPlayer, key: string): string => JSON.stringify(player.hud[`taxi/${key}`] ?? '');
const avatarOf = (game: TestWorld, { id }: TestPlayer): Player => game.entities.get(id) as Player;

function goalOf({ hud }: TestPlayer): Point | undefined {
  const goal = hud['taxi/goal'];
  return goal?.type === 'marker' ? { ...goal.at, z: goal.at.z - 3 } : undefined;
}

async function openGame(t: TestContext, settings = {}): Promise<TestWorld> {
  const game = await createTestWorld({ game: new URL('../..', import.meta.url), settings });
  t.after(async () => {
    await game.close();
    assert.deepEqual(
      game.logs.filter(({ level }) => level === 'warn' || level === 'error'),
      [],
    );
  });
  return game;
}

/** Returns a function to call on each tick. It follows the arrows that the player sees, and backs out when it is stuck. */
function createChauffeur(game: TestWorld, player: TestPlayer): () => void {
  let [stuckTicks, backingTicks] = [0, 0];
  return () => {
    const [cab, goal] = [avatarOf(game, player).vehicle, goalOf(player)];
    if (!cab || !goal) return player.setInput({});
    const metersTo = (point: Point): number => distance(cab.position, point);
    const arrows = [...player.entities.values()]
      .filter(({ model }) => model.includes('arrow'))
      .toSorted((a, b) => a.id - b.id)
      .flatMap(({ id }) => game.entities.get(id)?.position ?? []);
    const next = (meters: number): Point => arrows.find((arrow) => metersTo(arrow) > meters) ?? goal;
    const turn = bearingOf(cab, metersTo(goal) < 10 ? goal : next(7));
    const isBehindCar = game.entities
      .find({ tag: 'traffic', near: cab.position, within: 12 })
      .some(({ position, heading }) => Math.abs(bearingOf(cab, position)) < 12 && Math.abs(heading - cab.heading) < 45);
    const isSlow = metersTo(goal) < 20 || Math.abs(turn) > 20 || Math.abs(bearingOf(cab, next(20))) > 15;
    const forward = metersTo(goal) < 5 ? 0 : isSlow || isBehindCar ? 0.25 : 0.6;

    stuckTicks = forward > 0 && Math.hypot(cab.velocity.x, cab.velocity.y) < 0.5 ? stuckTicks + 1 : 0;
    backingTicks = stuckTicks > 45 ? 30 : backingTicks - 1;
    const strafe = Math.max(-1, Math.min(1, turn / 25));
    player.setInput(backingTicks > 0 ? { forward: -0.3, strafe: -strafe } : { forward, strafe });
  };
}

/** Puts their taxi where the marker points. */
async function skipToGoal(game: TestWorld, player: TestPlayer): Promise<void> {
  await game.until(() => goalOf(player));
  avatarOf(game, player).vehicle!.teleport(goalOf(player)!);
  await game.tick(15);
}

await test('three fares in a chain pay 10, 20 and 40, and the best is saved', async (t) => {
  const game = await openGame(t);
  const ada = await game.join('Ada');
  const drive = createChauffeur(game, ada);
  for (const pay of [10, 20, 40]) await game.until(() => (drive(), shown(ada, 'banner').includes(`+$${pay}!`)));
  await game.until(() => /Ada.*\$70.*\$70/.test(shown(ada, 'scores')), { seconds: 2 });

  await game.restart();
  const bob = await game.join('Bob');
  await game.until(() => /Bob.*Ada.*\$70/.test(shown(bob, 'scores')), { seconds: 2 });
});

await test('a fare survives a reload, a walk and a trip to the country, but not the clock or a driver who leaves', async (t) => {
  const game = await openGame(t, { traffic: false, taxi: { pace: 20 } });
  const [ada, bob] = [await game.join('Ada'), await game.join('Bob')];
  const passengers = (): number =>
    game.entities.find({ kind: 'spawned' }).filter(({ traits }) => traits.attachment).length;
  await skipToGoal(game, ada);
  await skipToGoal(game, bob);
  await game.reload('taxi');
  await game.tick(15);
  assert.equal(passengers(), 2);

  const cab = avatarOf(game, ada).vehicle!;
  ada.use(cab);
  await game.until(() => shown(ada, 'meter').includes('Get back into your taxi'), { seconds: 1 });
  avatarOf(game, bob).exit();
  void avatarOf(game, bob).teleport(ada.position);
  await game.tick(3);
  bob.use(cab);
  await game.tick(3);
  assert.equal(bob.messages.at(-1), "That is Ada's taxi.");
  bob.leave();
  await game.tick(3);
  assert.deepEqual([passengers(), game.entities.find({ archetype: 'car' }).length], [1, 1]);

  const town = cab.position;
  ada.use(cab);
  await game.tick(3);
  cab.teleport({ x: town.x + 2000, y: town.y, z: town.z + 300 });
  await game.tick(30);
  ada.act('tow');
  await game.tick(30);
  assert.ok(distance(ada.position, town) < 600 && Math.abs(ada.position.z - town.z) < 1);
  await skipToGoal(game, ada);
  assert.match(shown(ada, 'banner'), /\+\$10!/);

  await skipToGoal(game, ada);
  assert.match(shown(ada, 'meter'), /Take your fare.*\$20/);
  await game.until(() => shown(ada, 'banner').includes('Too late! That chain made $10.'));
  assert.equal(passengers(), 0);
});
