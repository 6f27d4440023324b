import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { builtInPlugins } from '@portalspace/rules';
import { parsePlace } from '@portalspace/space';
import { expect, test } from 'vitest';
import { DUNGEON, GREEN, plugin, ROOM, startWorld } from '../plugins/support.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';

const travel = builtInPlugins.find(({ name }) => name === 'travel')!;
const near = ({ x, y }) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });

async function start(options = {}) {
  let ctx;
  const world = await startWorld([travel, plugin('probe', (given) => (ctx = given))], options);
  /** Resolves with what the player is told. */
  async function run(player, line) {
    const before = player.messages.length;
    player.say(line);
    await world.tick(2);
    return player.messages.slice(before);
  }
  return { world, run, probe: () => ctx };
}

test('/tp takes back every line of /loc, outdoors, in a house and in a dungeon', async () => {
  const { world, run } = await start({ dats: FIXTURE });
  const ada = await world.join('Ada', { role: 'builder' });
  for (const [name, at, forms] of [
    ['Out', { x: 32543, y: 34655, heading: 250 }, 3],
    ['In', ROOM, 3],
    ['Under', DUNGEON, 1],
  ] as const) {
    const other = await world.join(name, { at });
    const lines = await run(other, '/loc');
    expect(lines).toHaveLength(forms);
    for (const line of lines) {
      await run(ada, '/tp 42.1N, 33.6E');
      expect(await run(ada, `/TP  [12:01] ${name} says, "${line}"`)).toEqual([]);
      const meters = Math.hypot(ada.position.x - at.x, ada.position.y - at.y);
      expect(meters, line).toBeLessThan(line.startsWith('On the map') ? 20 : 0.1);
    }
    expect(parsePlace(lines[0])).toMatchObject({ heading: expect.closeTo(at.heading ?? 0) });
    await run(ada, `/tp ${lines[0]}`);
    expect(ada.position.cell).toBe(other.position.cell);
  }
});

test('/tp finds bookmarks and players by name, and says what is wrong', async () => {
  const { world, run, probe } = await start({ dats: FIXTURE });
  const ada = await world.join('Ada', { role: 'builder', at: GREEN });
  const bob = await world.join('Bob Brown', { at: DUNGEON });
  await run(ada, '/bookmark Old Oak');
  await run(ada, '/bookmark old well');
  expect(await ada.complete('/tp OLD o')).toEqual(['/tp Old Oak']);
  await run(ada, '/tp bob');
  expect(ada.position.cell).toBe(DUNGEON.cell);
  await run(ada, '/tp meet me at the "old oak", please');
  expect(ada.position).toMatchObject(near(GREEN));
  expect(await run(ada, '/tp old')).toEqual(['Which one? Old Oak, old well.']);
  expect(await run(ada, '/tp 5000,5000')).toEqual([expect.stringContaining('nowhere to stand')]);
  expect(await run(ada, '/loc 42.1N 33.6E')).toEqual(['42.1N 33.6E is at 42.1N, 33.6E, 86 m to the south.']);
  expect(await run(bob, '/tp 42.1N, 33.6E')).toEqual(['You may not use /tp.']);
  expect(await run(bob, '/loc Ada')).toEqual([expect.stringContaining('"Ada" is not a place')]);

  probe().players.set(probe().players.find('Bob Brown'), { hidden: true });
  expect(await run(ada, '/tp Bob Brown')).toEqual([expect.stringContaining('is not a place')]);
  expect(await ada.complete('/tp b')).toEqual([]);
});

test('bookmarks are a player’s own, outlast a restart, and have a limit', async () => {
  const { world, run, probe } = await start();
  await run(await world.join('Ada', { at: { x: 50, y: 60 } }), '/bookmark <b>Café</b>');
  await world.restart();
  const [ada, bob] = [await world.join('Ada', { at: { x: 0, y: 0 } }), await world.join('Bob')];
  expect(await run(bob, '/recall café')).toEqual(['You have no bookmarks. Try /bookmark.']);

  const frost = probe().scope();
  frost.players.set(probe().players.find('Ada'), { frozen: true });
  expect(await run(ada, '/recall CAFÉ')).toEqual(['You cannot travel while you cannot move.']);
  frost.dispose();
  await run(ada, '/recall CAFÉ');
  expect(ada.position).toMatchObject(near({ x: 50, y: 60 }));

  for (let i = 1; i < 50; i++) ada.say(`/bookmark spot ${i}`);
  await world.tick();
  expect(await run(ada, '/bookmark another')).toEqual([expect.stringContaining('50 bookmarks')]);
  expect(await run(ada, '/bookmark SPOT 7')).toEqual([expect.stringContaining('Moved')]);
  expect(await run(ada, '/unbookmark spot')).toEqual([expect.stringContaining('Which bookmark?')]);
  expect(await run(ada, '/unbookmark spot 1')).toEqual(['Removed the bookmark spot 1.']);
  expect(await run(ada, '/bookmark another')).toEqual([expect.stringContaining('Bookmarked')]);
});

test('a bookmark that is set from afar is no way round /tp, and none lies past the edge', async () => {
  const { world, run } = await start({ dats: FIXTURE });
  const [ada, bob] = [await world.join('Ada', { at: GREEN }), await world.join('Bob', { role: 'builder', at: GREEN })];
  const camp = { x: GREEN.x + 20, y: GREEN.y };
  for (const player of [ada, bob]) await run(player, `/bookmark camp @ ${camp.x},${camp.y}`);
  expect(await run(ada, '/recall camp')).toEqual([expect.stringContaining('from afar')]);
  expect(ada.position).toMatchObject(near(GREEN));
  await run(bob, '/recall camp');
  expect(bob.position).toMatchObject(near(camp));
  expect(await run(ada, `/bookmark camp @ ${GREEN.x},${GREEN.y}`)).toEqual([
    expect.stringContaining('brings you back'),
  ]);
  expect(await run(ada, '/bookmark far @ 50000000,5')).toEqual(['That is past the edge of the world.']);
  expect(await run(ada, '/bookmark tea @ five')).toEqual([expect.stringContaining('Bookmarked tea @ five.')]);
});

test('/summon asks first, cannot be used to pester, and a moderator need not ask', async () => {
  const { world, run } = await start();
  const ada = await world.join('Ada', { at: { x: 100, y: 100 } });
  const bob = await world.join('Bob');
  const panel = `travel/summon-${ada.id}-${bob.id}`;
  await run(ada, '/summon bob');
  bob.press(panel, 'Stay');
  expect(await run(ada, '/summon bob')).toEqual(['Bob is staying where they are.', expect.stringContaining('already')]);
  expect([bob.hud, bob.position.x]).toEqual([{}, 0]);

  await world.tick(60 * 30);
  await run(ada, '/summon bob');
  bob.press(panel, 'Go');
  await world.tick(2);
  expect(bob.position).toMatchObject(near({ x: 100, y: 101.5 }));

  await run(await world.join('Mo', { role: 'moderator', at: { x: -40, y: 0 } }), '/summon Bob');
  expect([bob.position.x, bob.messages.at(-1)]).toEqual([-40, 'Mo has summoned you.']);
});

test('an admin sets and stops the time of day, which outlasts a restart and leaves timers alone', async () => {
  const { world, run, probe } = await start();
  const ada = await world.join('Ada', { role: 'admin' });
  const bob = await world.join('Bob');
  expect(await run(bob, '/time')).toEqual(['It is 09:07.']);
  expect(await run(bob, '/time noon')).toEqual(['You may not set the time.']);
  for (const text of ['18:30', '1830', '6:30 PM']) expect(await run(ada, `/time ${text}`)).toEqual(['It is 18:30.']);
  expect(await run(ada, '/time 25:00')).toEqual([expect.stringContaining('is not a time')]);
  await world.tick(200);
  expect(await run(ada, '/time stop')).toEqual(['It is 18:31, and the clock is stopped.']);
  await run(ada, '/time');
  ada.press('travel/time', 'midnight');
  await world.tick(200);
  expect(probe().time.seconds).toBeLessThan(15);

  const broken = plugin('broken', ({ time }) => (time.setHour(3), time.setHour(NaN)));
  await expect(world.reload(broken)).rejects.toThrow('hour');
  await world.restart();
  expect(await run(await world.join('Bob'), '/time')).toEqual(['It is 00:00, and the clock is stopped.']);
});

test('the operator chooses who may do what', async () => {
  const { world, run } = await start({ settings: { travel: { teleport: 'player', summon: 'admin' } } });
  const bob = await world.join('Bob');
  await run(bob, '/tp 30 40');
  expect(bob.position).toMatchObject(near({ x: 30, y: 40 }));
  expect(await run(bob, '/summon Bob')).toEqual(['You may not use /summon.']);
});

test('the map’s command goes to the place, whatever a bookmark is called', async () => {
  const [dats, mill] = [await scratchFolder('dats'), { x: GREEN.x + 20, y: GREEN.y }];
  await cp(FIXTURE, dats, { recursive: true });
  await writeFile(join(dats, 'world.json'), JSON.stringify({ places: { 'old-mill': `${mill.x},${mill.y}` } }));
  const { world, run } = await start({ dats });
  const ada = await world.join('Ada', { role: 'builder', at: GREEN });
  await run(ada, '/bookmark old-mill');
  await run(ada, '/tp old-mill');
  expect(ada.position).toMatchObject(near(mill));
  await run(ada, '/recall old-mill');
  expect(ada.position).toMatchObject(near(GREEN));
  await run(ada, '/tp Old Mill');
  expect(ada.position).toMatchObject(near(mill));
});
